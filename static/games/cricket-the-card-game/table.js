// Picking up cards. A card first shows what it would do; only Play, or the same card again, commits it.

import "./moments.js";

let held = null; // { seq, piece, move }: kept, so that a redraw for a flipped tile does not drop the card

const table = () => document.getElementById("table");
const all = (selector, within = table()) => [...within.querySelectorAll(selector)];
const panelOf = (piece) => all("[data-panel]").find((panel) => panel.dataset.panel === piece);

function pickUp(piece, wanted) {
  const panel = panelOf(piece);
  const offers = panel ? all("[data-move]", panel) : [];
  const offer = offers.find((one) => one.dataset.move === wanted) ?? offers[0];
  const move = offer?.dataset.move;
  for (const one of all(".cg-panel")) one.hidden = panel ? one !== panel : "panel" in one.dataset;
  for (const one of offers) one.hidden = one !== offer;
  for (const one of all("[data-pick]")) one.setAttribute("aria-pressed", one.dataset.pick === piece);

  const aims = panel ? all("[data-aim]", panel) : [];
  for (const aim of aims) aim.setAttribute("aria-pressed", aim.dataset.aim === move);
  for (const player of all("[data-player]")) {
    const aim = aims.find((one) => one.dataset.target === player.dataset.player);
    player.classList.toggle("targetable", Boolean(aim));
    player.classList.toggle("targeted", Boolean(aim) && aim.dataset.aim === move);
  }
  return panel ? { seq: table().dataset.seq, piece, move } : null;
}

function commit() {
  all("[name=move]", panelOf(held.piece)).find((one) => one.value === held.move)?.click();
}

// The tray sticks to the foot of the screen. If it covers what is to be picked, the masthead makes way.
function uncoverPieces() {
  const [tray, pieces] = [".cg-tray", ".picking .near, .cg-hand"].map((selector) => table().querySelector(selector));
  if (!tray || !pieces) return;
  const covered = pieces.getBoundingClientRect().bottom - tray.getBoundingClientRect().top;
  if (covered > 0) scrollBy({ top: Math.max(0, table().getBoundingClientRect().top) });
}

document.addEventListener("click", ({ target }) => {
  const piece = target.closest("[data-pick]")?.dataset.pick;
  const player = target.closest(".targetable")?.dataset.player;
  const aim = player ? all("[data-target]", panelOf(held.piece)).find((one) => one.dataset.target === player) : target.closest("[data-aim]");
  if (aim) held = pickUp(held.piece, aim.dataset.aim);
  else if (piece && piece === held?.piece) commit();
  else if (piece) held = pickUp(piece);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && held) held = pickUp(null);
});

document.addEventListener("table:drawn", () => {
  const hinted = table().querySelector("[data-hinted]");
  const suggested = table().querySelector("[data-suggested]");
  if (hinted) held = pickUp(hinted.closest("[data-panel]").dataset.panel, hinted.dataset.move);
  else if (held?.seq === table().dataset.seq) held = pickUp(held.piece, held.move);
  else {
    // A suggestion is shown but not held, so that one stray tap cannot commit it.
    held = null;
    if (suggested) pickUp(suggested.dataset.panel);
  }
  if (table().dataset.turn === "yours") uncoverPieces();
});
