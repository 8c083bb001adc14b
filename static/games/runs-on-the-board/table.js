// Runs on the Board's table: the field editor, the replay of each ball, and the hand.

import { openEditor } from "./field-editor.js";
import { showNewBalls } from "./replay.js";

const MARGIN = 6;

let shownSeq = null;

function lightSectors({ target }) {
  const aim = target.closest?.("[data-aim]")?.dataset.aim;
  for (const wedge of document.querySelectorAll(".rotb .wedge")) {
    const { sector, colours } = wedge.dataset;
    wedge.classList.toggle("aimed", sector === aim || colours.split(" ").includes(aim));
  }
}

// A discard is one card from each row, so its boxes behave as radio buttons that share the name "move".
function keepOneTicked({ target }) {
  for (const box of target.closest("[data-one-of]")?.querySelectorAll("input") ?? []) box.checked = box === target;
}

// On a phone the hand lies under the ground, and may be off the screen when the turn comes.
function bringHandIntoView(table) {
  if (table.dataset.turn !== "yours" || table.dataset.seq === shownSeq) return;
  shownSeq = table.dataset.seq;
  const [ground, action] = [".rotb-ground", ".rotb-action"].map((part) => table.querySelector(part));
  if (!ground || action.getBoundingClientRect().top < ground.getBoundingClientRect().bottom) return;
  const control = action.querySelector("#confirm") ?? action.querySelector(".rotb-hand, .rotb-bowlers > :nth-child(4)");
  const belowScreen = control.getBoundingClientRect().bottom + MARGIN - innerHeight;
  const underScore = ground.getBoundingClientRect().top - table.querySelector(".scoreboard").getBoundingClientRect().bottom;
  // The hand comes first; then as much of the ground as will fit.
  scrollBy(0, Math.max(belowScreen, Math.min(underScore, 0)));
}

document.addEventListener("table:drawn", ({ detail: { table } }) => {
  openEditor(table);
  bringHandIntoView(table);
  showNewBalls();
});
document.addEventListener("pointerover", lightSectors);
document.addEventListener("focusin", lightSectors);
document.addEventListener("change", keepOneTicked);
