// Plays each new ball out on the ground, against the field that it was bowled to. One move can bring two.

const BALL_MS = 1700;
const MOST_QUEUED = 2;

let seen = null; // the keys of the balls in the last drawing
let queue = [];
let playing = null;
let timer = 0;

const ballKeys = () => [...document.querySelectorAll("[data-again]")].map((button) => button.dataset.again);

function show(key, animate) {
  for (const layer of document.querySelectorAll(".rotb [data-ball]")) {
    layer.classList.toggle("shown", layer.dataset.ball === key);
    layer.classList.toggle("in-play", animate && layer.dataset.ball === key);
  }
  for (const button of document.querySelectorAll("[data-again]")) button.ariaPressed = button.dataset.again === key;
  document.querySelector(".rotb-ground")?.classList.toggle("replaying", playing !== null);
}

function playNext() {
  clearTimeout(timer);
  playing = queue.shift() ?? null;
  show(playing ?? ballKeys().at(-1), playing !== null);
  if (playing) timer = setTimeout(playNext, BALL_MS);
}

export function stopReplay() {
  queue = [];
  if (playing) playNext();
}

export function showNewBalls() {
  const keys = ballKeys();
  const unseen = seen ? keys.filter((key) => !seen.includes(key)) : [];
  seen = keys;
  if (unseen.length) {
    queue = unseen.slice(-MOST_QUEUED);
    playNext();
  } else if (keys.includes(playing)) {
    show(playing, false); // the opponent moved while it was in the air
  } else {
    stopReplay();
  }
}

document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-again]")?.dataset.again;
  if (!key) return;
  clearTimeout(timer);
  queue = [];
  playing = key;
  show(key, true);
  // Its story stays to be read, but the ground goes back to the field that stands now.
  timer = setTimeout(() => {
    playing = null;
    show(key, false);
  }, 2 * BALL_MS);
});
