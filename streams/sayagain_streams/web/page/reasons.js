// Why a verdict was given, in plain words: one entry for each reason that a decision can hold.

import { spaced } from "./dom.js";

export const REASONS = {
  unsure_value: "A value may have been misheard.",
  unsure_concept: "Part of the meaning may be wrong or missing.",
  unsure_topic: "It is not clear what the request is about.",
  unsure_text: "Some words may have been misheard.",
  unsure_domain: "It sounds like something else, but names a thing that this line does.",
  unsure_answer: "The yes or no was unclear.",
  unsure_state: "An earlier value still needs settling.",
  value_refused: "The caller refused a value.",
  nothing_understood: "There were words, but none that this line understands.",
  misheard: "The speech was too garbled to use.",
  out_of_domain: "The caller asked for something that this line does not do.",
  redacted: "The recogniser hid what was said.",
  no_speech: "The caller said nothing.",
  needs_spelling: "A spelling is likelier to settle the value than saying it again.",
  unsure_letter: "Just one letter or digit is in doubt.",
  no_progress: "Too many turns in a row have failed.",
  worth_the_risk: "Asking would cost more than the chance of a mistake.",
  negated: "The caller said that they do not want this.",
  taken_back: "The caller took this back.",
  unclear_meaning: "From the words around it, this may not be meant.",
  only_asked: "The caller only asked about this, and did not ask for it.",
  several_values: "The caller gave a range or a choice, not one value.",
  unexplained_words: "The caller said more about a value than was understood.",
  incomplete_value: "Only part of the value has been given.",
  caller_waits: "The caller asked for a moment.",
  caller_unsure: "The caller does not know.",
  asked_to_repeat: "The caller asked to hear that again.",
  asked_for_person: "The caller asked for a person.",
  said_goodbye: "The caller said goodbye.",
};

export function why({ verdict, reasons }) {
  if (verdict === "accept" && !reasons.length) return "Sure enough to act on.";
  return reasons.map((reason) => REASONS[reason] ?? `${spaced(reason)}.`).join(" ");
}
