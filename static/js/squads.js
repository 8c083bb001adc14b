// The auction and draft rooms: the countdown, the keys, and telling the server that a manager is still here.

const ATTEND_MS = 20_000;
const REPLY_MS = 5000;
const REACTION_MS = 300;
// What the auctioneer says as a countdown's thirds go by.
const PATTER = { sale: ["Any advance?", "Going once…", "Going twice…"], opening: ["", "Any interest?", "Last call…"] };

const endings = new WeakMap();
let replyTimer, stageShown;
const onOffer = { lot: null, price: null, asked: null, lotSince: 0, priceSince: 0, askedSince: 0 };

function runCountdown() {
  const clock = document.querySelector(".countdown[data-left]");
  if (!clock) return;
  if (!endings.has(clock)) endings.set(clock, performance.now() + 1000 * clock.dataset.left);
  const share = Math.min(1, Math.max(0, (endings.get(clock) - performance.now()) / 1000 / clock.dataset.total));
  const third = Math.min(2, Math.floor(3 * (1 - share)));
  clock.style.setProperty("--share", share);
  clock.dataset.third = third;
  const patter = clock.querySelector("[data-patter]");
  patter.textContent = PATTER[patter.dataset.patter]?.[third] ?? "";
}

// A live region must outlast the swaps around it, so the room's news is copied into one that does.
function readOut() {
  const news = document.querySelector("[data-call]")?.textContent.trim() ?? "";
  const region = document.getElementById("call");
  if (region.textContent !== news) region.textContent = news;
}

// On a short screen the paddle sticks to the foot, over the end of the stage. The site's heading can give up the room.
function showStage() {
  if (stageShown) return;
  const [stage, paddle] = [".stage", "form.raise"].map((one) => document.querySelector(one)?.getBoundingClientRect());
  if (!stage || !paddle) return;
  stageShown = true;
  const covered = Math.min(stage.bottom - paddle.top, stage.top);
  if (covered > 0 && !scrollY) scrollTo(0, covered);
}

function noteOffer() {
  const { lot, price } = document.querySelector("form.raise")?.elements ?? {};
  if (lot?.value !== onOffer.lot) onOffer.lotSince = onOffer.priceSince = performance.now();
  if (price?.value !== onOffer.price) onOffer.priceSince = performance.now();
  const asked = document.querySelector("form.matching")?.id;
  if (asked !== onOffer.asked) onOffer.askedSince = performance.now();
  Object.assign(onOffer, { lot: lot?.value, price: price?.value, asked });
}

// A press that comes sooner than anyone could react was meant for the price, or the player, that was there before.
function stopHastyPress(event) {
  const since = {
    bid: onOffer.priceSince,
    pass: onOffer.lotSince,
    match: onOffer.askedSince,
    "let-go": onOffer.askedSince,
  }[event.target.id];
  if (since === undefined || performance.now() - since > REACTION_MS) return;
  event.preventDefault();
  event.stopPropagation();
  const warning = document.createElement("p");
  warning.className = "notice";
  warning.textContent = "The bidding moved just as you pressed. Press again if you mean it.";
  document.getElementById("reply").replaceChildren(warning);
  clearReplySoon();
}

function clearReplySoon() {
  clearTimeout(replyTimer);
  replyTimer = setTimeout(() => document.getElementById("reply").replaceChildren(), REPLY_MS);
}

// Before a full auction the players kept cost a scale, and before a small one their salaries.
function addUpKept() {
  const form = document.querySelector("form[data-purse]");
  if (!form) return;
  const kept = [...form.querySelectorAll("[name=players]:checked")];
  const scale = form.dataset.scale ? form.dataset.scale.split(",") : null;
  const costs = kept.map((box, place) => Number(scale ? scale[place] : box.dataset.salary));
  const left = (form.dataset.purse - costs.reduce((sum, cost) => sum + cost, 0)) / 100;
  const money = left < 0 ? `₹${-left} crore over` : `₹${left} crore left`;
  form.querySelector("output").value = Number.isNaN(left) ? `${kept.length} is too many` : `${kept.length} kept, ${money}`;
}

function attend() {
  if (document.hidden || !document.querySelector("[data-attend]")) return;
  // With the server out of reach, the page already says so.
  fetch(location.href, { method: "HEAD" }).catch(() => {});
}

function press(event) {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  if (/^[a-z]$/i.test(event.key)) document.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`)?.click();
}

// A card is dealt once. Left in place, its animation would play again each time that a bid redraws the room.
document.addEventListener("animationstart", ({ target }) => {
  if (target.matches(".player-card")) setTimeout(() => target.classList.add("dealt"), 300);
});
document.addEventListener("htmx:load", () => {
  runCountdown();
  readOut();
  showStage();
  noteOffer();
});
document.addEventListener("change", addUpKept);
addUpKept();
document.getElementById("reply").addEventListener("htmx:afterSwap", clearReplySoon);
document.addEventListener("click", stopHastyPress, { capture: true });
document.addEventListener("keydown", press);
document.addEventListener("visibilitychange", attend);
setInterval(attend, ATTEND_MS);
setInterval(runCountdown, 50);
