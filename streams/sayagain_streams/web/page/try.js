// The try box: a call of one's own. Each turn answers the act that the last decision advised.

import { byId, endpoint, html, show } from "./dom.js";
import { turnRow } from "./turns.js";

let call;

function newCall() {
  call = { turn: 0, context: null, prompt: [] };
  byId("tried").replaceChildren();
  show(byId("try-error"), "");
}

function evidence(typed, format) {
  if (format) return { format, result: typed };
  if (!typed.trimStart().startsWith("{")) return { text: typed };
  try {
    return JSON.parse(typed);
  } catch {
    throw new Error("This starts like a turn, but is not valid JSON.");
  }
}

function promptOf(next) {
  if (!next) return [];
  const { act, name, value, names, values } = next;
  if (names) return names.map((each, index) => ({ act, name: each, value: values?.[index] }));
  return (values ?? [value]).map((each) => ({ act, name, value: each }));
}

async function decide() {
  const turn = {
    time: Date.now() / 1000,
    app: byId("app").hidden ? undefined : byId("app").value,
    prompt: call.prompt,
    ...evidence(byId("said").value, byId("format").value),
    call_id: "try",
    turn: call.turn,
  };
  const response = await fetch(endpoint("v1/try"), { method: "POST", body: JSON.stringify({ turn, context: call.context }) });
  const { decision, context, error } = await response.json();
  if (error) throw new Error(`${error.cause}: ${error.message}`);
  if (!decision) throw new Error("This holds only partial results, which get no decision.");
  call = { turn: call.turn + 1, context, prompt: promptOf(decision.next) };
  byId("tried").append(turnRow({ prompt: [], decision }));
  byId("said").value = "";
}

byId("try").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (byId("decide").disabled) return;
  byId("decide").disabled = true;
  show(byId("try-error"), "");
  await decide().catch((error) => show(byId("try-error"), error.message));
  byId("decide").disabled = false;
});

byId("said").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  byId("try").requestSubmit();
});

byId("new-call").addEventListener("click", newCall);
byId("app").addEventListener("change", newCall);
newCall();

export function offerChoices({ formats, apps }) {
  if (byId("format").length > 1) return;
  const options = (names) => names.map((name) => html("option", { value: name }, name));
  byId("format").append(...options(formats));
  byId("app").append(...options(apps));
  byId("app").hidden = apps.length < 2;
}
