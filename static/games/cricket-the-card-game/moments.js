// Turns what has just happened into banners, tumbling dice and sound.

import { isOn, playSound, toggle } from "./sound.js";

const ART = new URL("art.svg", import.meta.url).pathname;
const BANNER_MS = 1200;
const MOST_BANNERS = 4; // a bot can play many overs at once
const TILE_TITLES = { "bat-raise": "Well batted!", "bowler-roar": "Got him!", victory: "Victory!", applause: "Well played!" };

let lastSeq = null;
let queue = [];
let showing = false;
const flipped = new Set();

function momentOf({ kind, text, data }) {
  if (kind === "wicket") return { title: "Out!", text: text.replace("OUT! ", ""), icon: "stumped", tone: "alarm", sound: "wicket" };
  if (kind === "reprieve") return { title: "Not out!", text: text.replace("Not out! ", ""), icon: "cancel-call", sound: "reprieve" };
  if (kind === "crown") return { title: "Crowned", text, icon: `crown-${data.crown}`, tone: "honour", sound: "bat-raise" };
  if (kind === "close") return { title: "Innings over", text, icon: "stadium", tone: "honour", sound: "applause" };
  if (kind === "result") return { title: "Stumps", text, icon: "victory", tone: "honour", sound: "victory" };
  if (kind === "runs" && data.boundary) return { title: data.boundary === 6 ? "Six!" : "Four!", sound: "boundary", brief: true };
  if (kind === "roll") return { title: data.face.toUpperCase(), text, icon: data.die ? data.face : "main-die", tone: "rolled", sound: "dice" };
  return { sound: { card: "card", appeal: "appeal", token: "token" }[kind] };
}

function banner({ title, text, icon, tone }) {
  const flash = Object.assign(document.createElement("div"), { className: `cg-flash ${tone ?? ""}`, ariaHidden: "true" });
  if (icon) flash.innerHTML = `<svg><use href="${ART}#${icon}"/></svg>`;
  flash.append(Object.assign(document.createElement("b"), { textContent: title }), text ?? "");
  return document.body.appendChild(flash);
}

async function showQueue() {
  if (showing) return;
  showing = true;
  while (queue.length) {
    const moment = queue.shift();
    const flash = banner(moment);
    playSound(moment.sound);
    await new Promise((resume) => setTimeout(resume, moment.brief ? BANNER_MS / 2 : BANNER_MS));
    flash.remove();
  }
  showing = false;
}

function newTiles(table) {
  const tiles = [...table.querySelectorAll("[data-gesture]")].filter((tile) => !flipped.has(tile.dataset.key));
  for (const tile of tiles) flipped.add(tile.dataset.key);
  return tiles.map(({ dataset: { gesture }, textContent }) => (
    { title: TILE_TITLES[gesture], text: textContent, icon: gesture, tone: "honour", sound: gesture, tile: true }
  ));
}

function showSwitches() {
  for (const button of document.querySelectorAll("[data-switch]")) button.setAttribute("aria-pressed", isOn(button.dataset.switch));
}

document.addEventListener("table:drawn", ({ detail: { table, events } }) => {
  const [reloaded, moved] = [lastSeq === null, lastSeq !== table.dataset.seq];
  lastSeq = table.dataset.seq;
  showSwitches();
  const tiles = newTiles(table);
  if (reloaded) return;
  const news = moved ? events : [];
  const moments = news.map(momentOf);
  if (news.some(({ kind }) => kind === "roll")) table.querySelector(".cg-dice")?.classList.add("tumbling");
  for (const card of news.flatMap(({ kind, data }) => (kind === "draw" ? data.cards : []))) {
    document.getElementById(`piece-${card}`)?.classList.add("dealt");
  }
  new Set(moments.filter(({ title }) => !title).map(({ sound }) => sound)).forEach(playSound);
  // Play has moved on, so banners that have not had their turn give way; a tile is never dropped.
  const waiting = queue.filter(({ tile }) => tile || !moved);
  queue = [...waiting, ...moments.filter(({ title }) => title).slice(-MOST_BANNERS), ...tiles];
  showQueue();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-pick]")) {
    queue = []; // whoever picks up a card has seen enough
    document.querySelector(".cg-flash")?.remove();
  }
  const name = target.closest("[data-switch]")?.dataset.switch;
  if (!name) return;
  toggle(name);
  showSwitches();
});
