// Asks the worker for its news once a second, and shows it.

import { showCalls } from "./calls.js";
import { showCharts, total } from "./charts.js";
import { bar, byId, endpoint, html, percent, show, spaced } from "./dom.js";
import { offerChoices } from "./try.js";

const EVERY = 1000; // Milliseconds.
const MOST_SIGNALS = 8;

function showTotals({ models, verdicts, calls, lag, rejected }) {
  byId("models").textContent = models.join(", ");
  const totals = { turns: total(verdicts), "calls in progress": calls, lag, rejected };
  byId("totals").replaceChildren(
    ...Object.entries(totals).map(([name, count]) => html("div", {}, html("dt", {}, name), html("dd", {}, count.toLocaleString("en")))),
  );
}

function showSignals({ drift, constant }) {
  const farthest = [...Map.groupBy(drift, ({ signal }) => spaced(signal))].map(([name, all]) => [
    name,
    Math.max(...all.map(({ distance, limit }) => distance / limit)),
  ]);
  farthest.sort(([, one], [, other]) => other - one);
  const rows = farthest.slice(0, MOST_SIGNALS).flatMap(([name, share]) => [
    html("span", {}, name),
    bar(share, share > 1 ? "limit" : "drift"),
    html("small", {}, percent(share)),
  ]);
  const waiting = html("p", { class: "note" }, "This needs 50 turns, and a bundle trained on logged calls.");
  byId("signals").replaceChildren(...(rows.length ? rows : [waiting]));

  const drifted = farthest.filter(([, share]) => share > 1).map(([name]) => name);
  const warnings = [
    drifted.length && `Turns have drifted from training in: ${drifted.join(", ")}.`,
    constant.length && "A recogniser is sending the same score turn after turn.",
  ];
  show(byId("warning"), warnings.filter(Boolean).join(" "));
}

async function news() {
  const response = await fetch(endpoint("v1/live"), { signal: AbortSignal.timeout(5 * EVERY) });
  return response.ok ? response.json() : null;
}

async function refresh() {
  const live = await news().catch(() => null);
  setTimeout(refresh, EVERY);
  byId("status").className = live ? "accept" : "reprompt";
  show(byId("status"), live ? "live" : "the worker is not answering");
  if (!live) return;
  offerChoices(live);
  showTotals(live);
  showSignals(live);
  showCharts(live);
  showCalls(live.turns);
}

refresh();
