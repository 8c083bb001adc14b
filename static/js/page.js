// Small behaviours that any page asks for with a data attribute.

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API exists only on https and localhost.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
}

function tickAll(button) {
  const boxes = [...button.closest("[data-tick-group]").querySelectorAll("input[type=checkbox]")];
  const ticked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = ticked;
}

function timeLeft(seconds) {
  if (seconds >= 2 * 86400) return `${Math.floor(seconds / 86400)} days`;
  if (seconds >= 2 * 3600) return `${Math.floor(seconds / 3600)} hours`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

// The server sends seconds left, not a time of day, since the browser's clock may be wrong.
const deadlines = new WeakMap();

function runClocks() {
  for (const clock of document.querySelectorAll("[data-seconds-left]")) {
    if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + 1000 * clock.dataset.secondsLeft);
    const seconds = Math.max(0, Math.round((deadlines.get(clock) - Date.now()) / 1000));
    clock.textContent = timeLeft(seconds);
    clock.classList.toggle("urgent", seconds <= 10);
  }
}

// A live page is replaced at every ball, which would shut what the reader had opened.
const opened = new Set();

function noteOpened({ target }) {
  if (target.matches("[data-stay-open]")) target.open ? opened.add(target.id) : opened.delete(target.id);
}

document.addEventListener("toggle", noteOpened, { capture: true });
document.addEventListener("htmx:afterSwap", () => opened.forEach((id) => document.getElementById(id)?.setAttribute("open", "")));
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-tick-all]")) tickAll(target);
  if (target.matches("[data-print]")) print();
});
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
for (const select of document.querySelectorAll("[data-own-time-zone] select")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}
document.addEventListener("htmx:load", runClocks);
setInterval(runClocks, 250);
