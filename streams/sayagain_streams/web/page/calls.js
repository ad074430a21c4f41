// The calls as they come. The worker sends its latest turns; the page remembers the earlier ones of each call.

import { byId, html } from "./dom.js";
import { stateLine, turnRow } from "./turns.js";

const MOST_CALLS = 20;
const MOST_TURNS = 12;

const calls = new Map(); // By id, oldest first: each a Map of its turns by number.
let seen = new Set();
let paused = false;

byId("pause").addEventListener("click", ({ target }) => {
  paused = !paused;
  target.textContent = paused ? "Resume" : "Pause";
  target.setAttribute("aria-pressed", paused);
  draw();
});

function keepLast(map, most) {
  for (const key of [...map.keys()].slice(0, -most)) map.delete(key);
}

function remember(turn) {
  const { call_id: id, turn: number } = turn.decision;
  const known = calls.get(id);
  if (known && number < Math.max(...known.keys())) calls.delete(id); // The id is being used again.
  if (!calls.has(id)) calls.set(id, new Map());
  keepLast(calls.get(id).set(number, turn), MOST_TURNS);
}

function card([id, turns]) {
  const all = [...turns.values()];
  const title = html("h3", {}, html("bdi", {}, id), stateLine(all.at(-1).decision));
  return html("article", { class: "call" }, title, all.map(turnRow));
}

function draw() {
  if (!paused && calls.size) byId("calls").replaceChildren(...[...calls].reverse().map(card));
}

export function showCalls(latest) {
  const marks = latest.map((turn) => JSON.stringify(turn));
  const fresh = latest.filter((_, index) => !seen.has(marks[index]));
  seen = new Set(marks);
  fresh.forEach(remember);
  keepLast(calls, MOST_CALLS);
  if (fresh.length) draw();
}
