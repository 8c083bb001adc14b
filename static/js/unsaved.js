// A long form asks before its changes are lost.

const form = document.querySelector("[data-warn-unsaved]");
let changed = document.querySelector(".notice.error:not([hidden])") !== null;

form.addEventListener("input", () => (changed = true));
addEventListener("submit", ({ defaultPrevented }) => (changed &&= defaultPrevented));
addEventListener("beforeunload", (event) => changed && event.preventDefault());
