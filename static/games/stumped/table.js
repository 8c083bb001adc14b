// Deals a new over one ball at a time, remembers whether orders last an over or a ball, and works the companion's keys.

const BALL_MS = 1100;
const PACE = "stumped-pace";
const TOP_KEYS = { a: "top:BATSMAN", o: "top:BOWLER", s: "top:SUM" };

let nextBall = null;
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

function showBall(number) {
  for (const working of all(".working[data-ball]")) working.hidden = Number(working.dataset.ball) !== number;
  for (const shot of all(".shot")) shot.classList.toggle("shown", Number(shot.dataset.ball) === number);
  for (const button of all("[data-show]")) button.ariaPressed = Number(button.dataset.show) === number;
}

function deal(number, last) {
  showBall(number);
  if (number < last) nextBall = setTimeout(deal, BALL_MS, number + 1, last);
}

function dealFreshBalls(events) {
  clearTimeout(nextBall);
  const fresh = events.filter((event) => event.data.reading).length;
  const last = all("[data-show]").length;
  if (!fresh || !last || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  document.querySelector(".stage").classList.add("dealing");
  // After playing on through several overs, it is the latest ball that matters.
  deal(fresh > last ? last : last - fresh + 1, last);
}

function setPace(pace) {
  if (!byId(`pace-${pace}`)) return;
  byId(`pace-${pace}`).checked = true;
  for (const button of all("[data-order]")) button.value = button.dataset.order + (pace === "ball" ? ":ball" : "");
}

function copyTypedDraw() {
  all("[data-place]").forEach((part, place) => (part.value = `${part.dataset.place}:${byId("drawn").value[place]}`));
  for (const button of all("[data-top]")) button.ariaPressed = button.dataset.top === byId("top").value;
}

function chooseTop(top) {
  byId("top").value = top;
  copyTypedDraw();
  byId("drawn").focus({ preventScroll: true });
}

function pressKey(digit) {
  const field = byId("drawn");
  field.value = digit ? (field.value + digit).slice(0, field.maxLength) : field.value.slice(0, -1);
  copyTypedDraw();
}

document.addEventListener("table:drawn", ({ detail: { events } }) => {
  dealFreshBalls(events);
  setPace(sessionStorage.getItem(PACE));
  byId("drawn")?.focus({ preventScroll: true });
  document.querySelector(".players .hinted")?.scrollIntoView({ block: "nearest", inline: "center" });
});

document.addEventListener("click", ({ target }) => {
  const { show, top, key } = target.closest("button")?.dataset ?? {};
  if (show) {
    clearTimeout(nextBall);
    document.querySelector(".stage").classList.remove("dealing");
    showBall(Number(show));
  }
  if (top) chooseTop(top);
  if (key !== undefined) pressKey(key);
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("#drawn, #top")) copyTypedDraw();
  if (target.name === "pace") {
    sessionStorage.setItem(PACE, target.value);
    setPace(target.value);
  }
});

document.addEventListener("keydown", (event) => {
  const top = TOP_KEYS[event.key?.toLowerCase()];
  if (!top || event.target.id !== "drawn" || !byId("top") || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  chooseTop(top);
});
