"""Labelled utterances, composed from a language's wording and from public corpora.

A wording file has `parts`, each a list of patterns with commas between them. In a pattern, `(a|b)` is a choice, `[a|b]`
is a choice that may be left out, `{part}` is any pattern of that part, and `xxx` is an unfamiliar word.
"""

import gzip
import json
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import yaml

from sayagain.replies import Replies
from sayagain.text import tokens

ASSENT = "({yes_word}|{okay}|{yes}|{yes_word} {yes}|{yes_word} {yes} {thanks}|{yes_word} {yes} {yes})"
RECIPES = [  # How often, of which parts, and what it then says.
    # A yes is never certain, and one that is taken back has no chance, so that later words outweigh any opening.
    (9, "[{opener}] {yes} [{thanks}]", Replies(yes=0.99)),
    (3, "({yes_word}|{okay}) [{thanks}]", Replies(yes=0.99)),
    (1, "[{opener}] {bare_yes} [{thanks}]", Replies(yes=0.95)),
    (4, "({yes_word}|{okay}|{yes}) {yes} [{thanks}]", Replies(yes=0.98)),
    (2, "{yes_word} {yes} ({thanks}|{yes}) [{question}]", Replies(yes=0.97)),
    (1, "({thanks}|{yes}) ({yes}|{yes_word})", Replies(yes=0.95)),
    (8, "[{yes_word}] {yes} [{thanks}] [{also}] ({question}|{question}|{request})", Replies(yes=0.98)),
    (9, "[{opener}] {yes_word} [{thanks}] [{also}] ({question}|{question}|{request}|{value})", Replies(yes=0.98)),
    (3, ASSENT + " [{also}] {carry_out} [{thanks}]", Replies(yes=0.97)),
    (0.7, "[{yes_word}] {yes} [{thanks}] {enough}", Replies(yes=0.9, no=0.3)),
    (0.7, "{value} ({yes}|{yes_word})", Replies(yes=0.85)),
    # A doubtful yes.
    (2, "[{opener}|{yes_word}] {weak_yes}", Replies(yes=0.65, unsure=0.3)),
    (2.5, "{yes_word} [{yes}] ({word} {chatter}|{word} {chatter}|{other})", Replies(yes=0.75)),
    (1, "{okay} [{also}] {question}", Replies(yes=0.7)),
    (0.5, "xxx [xxx] ({yes_word}|{claim})", Replies(yes=0.55)),
    (0.3, "{yes_word} {greeting} {request}", Replies(yes=0.5)),
    (0.5, "{question} ({yes}|{yes_word})", Replies(yes=0.45)),
    (1.5, "{okay} [{opener}] ({request}|{other}|{chatter})", Replies(yes=0.4)),
    (3, "{discourse} ({request}|{request}|{other}|{chatter})", Replies(yes=0.15)),
    (1, "{praise} (xxx|xxx xxx|xxx {word})", Replies(yes=0.3)),
    (1, "{value} {suits}", Replies(yes=0.3)),  # It may be a correction.
    (0.5, "({yes_word}|{okay}) [{opener}] {hearsay} ({claim}|{request})", Replies(yes=0.3)),
    # A yes that is taken back, or was never given.
    (5, ASSENT + " {but} ({change}|{change}|{value}|{request}|{no})", Replies(no=0.7)),
    (2.5, ASSENT + " {but} ({chatter}|{word} {detail})", Replies(no=0.65)),
    (0.3, ASSENT + " {but} {question}", Replies(yes=0.3, no=0.2)),
    (0.7, ASSENT + " {carry_out} {postponed}", Replies(yes=0.3, no=0.3)),
    (4, ASSENT + " ({condition}|{condition}|{condition}|{carry_out} {condition})", Replies()),
    (1, "{okay} {condition}", Replies()),
    (3, ASSENT + " {if} ({chatter}|{word}|{request})", Replies()),
    (0.5, "{condition} [{yes}|{yes_word}]", Replies()),
    (2.5, "({yes_word}|{okay}) [{sorry}] ({no}|{no_word}|{change})", Replies(no=0.92)),
    (4, ASSENT + " [{sorry}] ({no_word} {no}|{no_word} {change}|{change}|{no_word} {value})", Replies(no=0.9)),
    (1.5, ASSENT + " [{sorry}] {no_word}", Replies(no=0.9)),
    (1.5, "(" + ASSENT + "|{discourse}) {amend}", Replies(yes=0.25, no=0.3)),
    (0.5, ASSENT + " {sorry} ({value}|{chatter})", Replies(yes=0.2, no=0.5)),
    (1.5, "[{opener}] {hearsay} {claim}", Replies()),
    (1, "{unsaid} ({yes_word}|{okay}|{goodbye}|{goodbye})", Replies(no=0.3)),
    # No.
    (9, "[{opener}|{sorry}] {no} [{thanks}]", Replies(no=1)),
    (2, "[{opener}|{sorry}] {no_word} [{no_word}] [{thanks}]", Replies(no=1)),
    (3, "({no_word}|{no}) {no}", Replies(no=1)),
    (4, "[{sorry}] ({no_word}|{no}) ({change}|{value}|{request}|{question})", Replies(no=1)),
    (2, "{no_word} ({change}|{value}|{request})", Replies(no=1)),
    (0.7, "{no_word} {value} {suits}", Replies(no=0.95)),
    (1, "{no_word} {word} {chatter}", Replies(no=0.9)),
    (1.5, "({no_word}|{no_word}|{no}) [{because}] {reason}", Replies(no=0.97)),
    (1.5, "[{opener}|{no_word}|{please}|{yes_word} {but}|{okay}] {hold_back}", Replies(no=0.95)),
    (0.5, "xxx ({no}|{no_word} {value})", Replies(no=0.7)),
    (0.3, "{no_word} {yes}", Replies(yes=0.3, no=0.55)),
    (4, "[{opener}|{sorry}] {change} [{change}|{question}]", Replies(no=0.9)),
    (2, "[{opener}|{no_word}] {denial} {claim}", Replies(no=0.9)),
    (2.5, "[{no_word}] {enough} [{thanks}]", Replies(no=0.95, goodbye=0.08)),
    # Unsure.
    (5, "[{opener}|{sorry}] {unsure} [{unsure}|{sorry}]", Replies(unsure=1)),
    (1, "{unsure} ({question}|{value})", Replies(unsure=0.85)),
    (1, "[{opener}] {doubt} {claim}", Replies(unsure=0.85)),
    (1, ASSENT + " [{but}] {unsure}", Replies(unsure=0.9)),
    (0.3, "{no_word} {unsure}", Replies(no=0.5, unsure=0.9)),
    (0.7, "{unsure} {no}", Replies(no=0.4, unsure=0.7)),
    (3, "[{opener}|{sorry}] {unsure} [{because}] {reason}", Replies(unsure=0.9)),  # A "not" in a reason is no refusal.
    # Wait.
    (8, "[{opener}|{sorry}] {wait} [{wait}|{thanks}]", Replies(wait=1)),
    (3, "(" + ASSENT + "|{discourse}) ({wait}|{wait} {wait}|{halt})", Replies(wait=0.95)),
    (1, "{wait} {excuse}", Replies(wait=0.95)),
    (2, "[{opener}|{sorry}] {wait} [{because}] {reason}", Replies(wait=0.9, no=0.1)),
    (0.5, "{unsure} {wait}", Replies(unsure=0.5, wait=0.95)),
    (0.4, "{no_word} {wait}", Replies(no=0.7, wait=0.7)),
    # Repeat.
    (7, "[{opener}|{sorry}] {repeat} [{repeat}|{please}]", Replies(repeat=1)),
    (1, "[{sorry}] ({excuse}|{wait}) {repeat}", Replies(repeat=0.95)),
    (0.7, "({yes_word}|{okay}) [{but}] {repeat}", Replies(yes=0.05, repeat=0.95)),
    (1.5, "[{sorry}] {repeat} [{because}] {reason}", Replies(repeat=0.9)),
    (0.3, "{no_word} {repeat}", Replies(no=0.4, repeat=0.95)),
    # A person.
    (7, "[{opener}|{sorry}|{greeting}|{complaint}] {person} [{please}|{person}|{about}]", Replies(person=1)),
    (0.7, "({request} {ask_person}|{ask_person} {request})", Replies(person=0.95)),
    (0.6, "({no_word}|{no}) {person}", Replies(no=0.85, person=1)),
    (0.5, "({yes_word}|{okay}) {person}", Replies(yes=0.3, person=1)),
    # Goodbye.
    (5, "[{opener}|{thanks}|{thanks}|{complaint}] {goodbye} [{goodbye}|{thanks}]", Replies(goodbye=1)),
    (0.4, "({request}|{chatter}) {thanks} {goodbye}", Replies(goodbye=0.9)),
    (1, "({no_word}|{enough}) [{thanks}] {goodbye}", Replies(no=0.85, goodbye=1)),
    (0.5, "({yes_word}|{yes}) [{thanks}] {goodbye}", Replies(yes=0.85, goodbye=1)),
    (0.5, "{okay} [{thanks}] {goodbye}", Replies(yes=0.4, goodbye=1)),
    # No reply.
    (14, "[{opener}|{greeting}] ({request}|{question}) [{please}|{thanks}]", Replies()),
    (3, "({request}|{other}) [{also}] ({request}|{question}) [{request}]", Replies()),
    (5, "[{opener}] {value} [{value}] [{please}|{thanks}]", Replies()),
    (18, "[{opener}] {other} [{please}]", Replies()),
    (2.5, "[{opener}|{greeting}] {amend}", Replies(no=0.1)),
    (8, "[{opener}] {chatter}", Replies()),
    (2, "[{opener}] {reason}", Replies(no=0.15)),
    (1.5, "({thanks}|{greeting}|{opener}|{complaint}|{excuse}) [{request}]", Replies()),
    (0.5, "{sorry} ({request}|{question})", Replies(no=0.25)),
]
REPLY_PARTS = (*Replies._fields, "yes_word", "bare_yes", "okay", "weak_yes", "no_word", "change", "enough")
HELD_OUT_PARTS = (*Replies._fields, "change", "ask_person", "other", "request", "question")
HESITANT = 0.12  # The fraction of utterances with a filler somewhere inside.
MISHEARD = 0.15  # The fraction of longer, harmless replies in which one word is made unfamiliar.
FAMILIAR_COUNT = 300  # A word that is only in the corpora must be this frequent to get a symbol.

_CHOICE = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_PART = re.compile(r"\{(\w+)\}")
_CLINC_REPLIES = {"yes": "yes", "no": "no", "maybe": "unsure", "repeat": "repeat", "goodbye": "goodbye"}
_CLINC_MISFITS = {  # Sentences of those topics that do not say as much on a telephone.
    "yes": r"^(ok|all right|positive)$|think|believe",
    "no": r"^nada$",
    "maybe": r"either|both|weather",
    "repeat": r"need to know",
    "goodbye": r"^(?!.*(bye|see y|to you later)).*(nice|glad|enjoy|was|thanks|seeing|fun|later|peace$)",
}
_MAY_BE_REPLY = re.compile(
    r"^(y(es|eah|ep|up|a)|no|nope|not|ok|okay|sure|sorry|actually|great|perfect|good|fine|thats|that|right|correct)\b"
    r"|\b((speak|talk) (to|with) (someone|somebody|a|an)|who .*(speak|talk)|help from|you later)\b"
    r"|\b(bye|goodbye|instead|repeat that|say that|not sure|dont know|hold on|is fine)\b"
)


@dataclass(frozen=True)
class Wording:
    parts: dict[str, list[str]]
    corpus: dict[str, list[str]]
    """Sentences from the corpora, which make up half of the draws from their part."""
    governors: list[str]
    rewrites: dict[str, list[str]]
    familiar: set[str]

    def expand(self, pattern: str, rng: random.Random) -> str:
        def choose(match):
            if match[1] is None and rng.random() < 0.55:
                return ""
            return rng.choice((match[1] or match[2]).split("|"))

        def draw(match):
            sentences = self.corpus.get(match[1])
            if sentences and rng.random() < min(0.6, len(sentences) / 800):
                return rng.choice(sentences)
            return self.expand(rng.choice(self.parts[match[1]]), rng)

        changes = 1
        while changes:
            pattern, changes = _CHOICE.subn(choose, pattern)
        return _PART.sub(draw, pattern)

    def cores(self, parts: Iterable[str]) -> list[list[str]]:
        """The different things that the parts' patterns say, or many of them where a pattern has more."""
        rng = random.Random(0)
        texts = {self.expand(pattern, rng) for part in parts for pattern in self.parts[part] for _ in range(40)}
        return [tokens(text) for text in sorted(texts)]

    def split(self) -> tuple["Wording", "Wording"]:
        """The wording without a sixth of its patterns and sentences, and that sixth."""

        def side(parts, held_out):
            chosen = dict(parts)
            for name in parts.keys() & HELD_OUT_PARTS:
                sixth = set(list(dict.fromkeys(parts[name]))[3::6])
                chosen[name] = [pattern for pattern in parts[name] if (pattern in sixth) == held_out]
            return chosen

        seen, unseen = (replace(self, parts=side(self.parts, h), corpus=side(self.corpus, h)) for h in (False, True))
        return seen, unseen


def plain(wording: Wording) -> tuple[list[list[str]], np.ndarray]:
    """As `compose`, but each core and each request of the corpora by itself, so that chance leaves none out."""
    labelled = [
        (core, Replies(**{reply: 0.99}))
        for reply in Replies._fields
        for core in wording.cores([reply])
        for _ in range(max(1, 6 - len(core)))  # The shorter, the more usual.
    ]
    requests = [text.split() for part in ("request", "question", "amend") for text in wording.corpus.get(part, ())]
    labelled += [(words, Replies()) for words in [*requests, *wording.cores(["other"])]]
    return [words for words, _ in labelled], np.array([replies for _, replies in labelled], np.float32)


def compose(wording: Wording, count: int, rng: random.Random) -> tuple[list[list[str]], np.ndarray]:
    """Utterances as tokens, and for each a row with the probability of each reply."""
    recipes = rng.choices(RECIPES, [weight for weight, _, _ in RECIPES], k=count)
    utterances = [tokens(wording.expand(pattern, rng)) for _, pattern, _ in recipes]
    for words, (_, _, replies) in zip(utterances, recipes, strict=True):
        if len(words) > 3 and max(replies.yes, replies.person, replies.goodbye) < 0.5 and rng.random() < MISHEARD:
            words[rng.randrange(1, len(words))] = "xxx"
        if rng.random() < HESITANT:
            words.insert(rng.randint(0, len(words)), rng.choice(wording.parts["filler"]))
    return utterances, np.array([replies for _, _, replies in recipes], np.float32)


def read_wording(language: str, corpora: Path) -> Wording:
    source = yaml.load(Path(__file__).with_name(f"{language}.yaml").read_text("utf-8"), yaml.BaseLoader)
    parts = {name: [pattern.strip() for pattern in text.split(",")] for name, text in source["parts"].items()}
    parts["chatter"] = [" ".join(["{word}"] * length) for length in (2, 3, 3, 4, 5, 6, 8, 12, 18, 28)]
    corpus = _english_sentences(corpora) if language == "en" else {}
    rewrites = {word: head.split() for head, words in source["same"].items() for word in words.split()}
    counts = Counter(word for sentences in corpus.values() for sentence in sentences for word in sentence.split())
    written = re.sub(r"[()\[\]|,]", " ", _PART.sub(" ", " ".join([*source["parts"].values(), *source["same"]])))
    familiar = {*tokens(written), *(word for word, n in counts.items() if n >= FAMILIAR_COUNT)} - {"xxx"}
    for word in sorted(familiar | rewrites.keys()):  # Typed text often has no accents.
        unaccented = unicodedata.normalize("NFD", word.replace("œ", "oe")).encode("ascii", "ignore").decode()
        if unaccented and unaccented not in familiar:
            rewrites.setdefault(unaccented, [word])
    return Wording(parts, corpus, source["governors"].split(), rewrites, familiar)


def _english_sentences(corpora: Path) -> dict[str, list[str]]:
    """The corpora's training sentences, by the part that they add to. Those whose label is in doubt are left out."""
    parts: dict[str, list[str]] = {}
    for name in ("clinc150", "banking50", "slurp", "bookings"):
        with gzip.open(corpora / name / "train.jsonl.gz", "rt", encoding="utf-8") as lines:
            for turn in map(json.loads, lines):
                words = tokens(turn["truth"].get("text") or turn.get("text", ""))
                text = " ".join(word for word in words if word != "ai")  # How clinc150 addresses its assistant.
                if text and (part := _part_of(name, turn["truth"], text)):
                    parts.setdefault(part, []).append(text)
    return {part: sorted(set(sentences)) for part, sentences in parts.items()}


def _part_of(corpus: str, truth: dict, text: str) -> str | None:
    topic = truth.get("topic") or ""
    if corpus == "clinc150" and topic in _CLINC_REPLIES:
        return None if re.search(_CLINC_MISFITS[topic], text) else _CLINC_REPLIES[topic]
    if topic in ("cancel", "thank_you") or topic.startswith("general_") or _MAY_BE_REPLY.search(text):
        return None
    if corpus == "bookings":
        return "value" if truth.get("spans") else None
    if re.search(r"\b(change|switch|cancel|but|wrong|mistake)\b", text):  # After a yes, these would put it in doubt.
        return "amend"
    return "question" if re.match(r"(wh|how|is |are |do |does |can you tell)", text) else "request"
