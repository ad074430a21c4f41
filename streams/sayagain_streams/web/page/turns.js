// One decided turn: its words shaded by confidence, its concepts with their rivals, and its verdict.

import { html, percent, spaced } from "./dom.js";

const LEAST_SHOWN = 0.05;
const MOST_RIVALS = 3;

// A confidence is never certain, so it is never rounded up to 100%.
const chance = (confidence) => percent(Math.min(confidence, 0.99));

function word({ word, confidence }) {
  const doubt = [0.9, 0.7, 0.4].filter((edge) => confidence < edge).length;
  return html("span", { class: `word doubt-${doubt}`, title: chance(confidence) }, word);
}

function concept([name, rivals]) {
  const values = rivals.slice(0, MOST_RIVALS).map(({ value, confidence }, rank) =>
    html("span", { class: rank ? "rival" : "best" }, value && html("bdi", {}, value), html("small", {}, chance(confidence))),
  );
  const kind = rivals[0].confidence < 0.5 ? "concept faint" : "concept";
  return html("span", { class: kind }, html("span", { class: "name" }, spaced(name)), values);
}

function act({ act, name, value, names, values }) {
  const about = (names ?? [name ?? ""]).map(spaced).join(", ");
  const offered = (values ?? [value ?? ""]).join(" or ");
  return `${spaced(act)} ${about}${offered && ` = ${offered}`}`.trim();
}

export function turnRow({ prompt, decision }) {
  const concepts = Map.groupBy(decision.concepts.filter((found) => found.confidence >= LEAST_SHOWN), (found) => found.name);
  const words = decision.words.flatMap((each) => [word(each), " "]);
  const reasons = decision.reasons.filter((reason) => reason !== decision.verdict);
  const why = [...reasons.map(spaced), ...(decision.calibrated ? [] : ["uncalibrated"])];
  return html(
    "div",
    { class: "turn" },
    html("span", { class: "number" }, decision.turn),
    html(
      "div",
      { class: "heard" },
      prompt.length > 0 && html("p", { class: "prompt" }, `prompt: ${prompt.map(act).join("; ")}`),
      html("p", { class: "words", dir: "auto" }, words.length ? words : html("span", { class: "note" }, "silence")),
      concepts.size > 0 && html("p", { class: "concepts" }, [...concepts].map(concept)),
    ),
    html(
      "div",
      { class: "outcome" },
      html("span", { class: `verdict ${decision.verdict}` }, spaced(decision.verdict)),
      why.length > 0 && html("span", { class: "why" }, why.join(", ")),
      decision.next && decision.next.act !== "accept" && html("span", { class: "next" }, `→ ${act(decision.next)}`),
    ),
  );
}

export function stateLine(decision) {
  const slots = Object.entries(decision.state).map(([name, { value }]) => `${spaced(name)}: ${value}`);
  return html("span", { class: "state" }, slots.join(" · "));
}
