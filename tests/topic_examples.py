"""Generated requests on a few topics, for the tests of topic models."""

import numpy as np

from sayagain.topics import TopicScorer
from sayagain.training.topics import Example

SUBJECTS = {
    "weather": ("check predict report", "weather forecast rain temperature sunshine"),
    "music": ("play shuffle queue", "song album playlist jazz band"),
    "taxi": ("order hail call", "taxi cab ride driver minicab"),
    "alarm": ("set snooze silence", "alarm timer reminder buzzer clock"),
    "pizza": ("deliver bake bring", "pizza margherita calzone pepperoni dough"),
    "flight": ("book reserve rebook", "flight plane seat airline ticket"),
}
OPENINGS = ["", "please", "can you", "i want to", "could you", "i need to"]
ENDINGS = ["", "now", "today", "for me", "for tomorrow", "again", "right away"]
ELSEWHERE = ["who wrote hamlet", "my knee hurts badly", "how tall is everest", "translate this into welsh"]


def requests(each: int, topics=tuple(SUBJECTS), seed: int = 0, slips: float = 0.0) -> list[Example]:
    """`each` requests a topic. With `slips`, that share of the words is heard as a word of any topic."""
    rng = np.random.default_rng(seed)
    every = " ".join(" ".join(parts) for parts in SUBJECTS.values()).split()
    examples = []
    for number, topic in enumerate(list(topics) * each):
        verbs, nouns = (part.split() for part in SUBJECTS[topic])
        parts = (OPENINGS, verbs, ["the", "a", "my"], nouns, ENDINGS)
        words = " ".join(rng.choice(part) for part in parts).split()
        heard = [rng.choice(every) if rng.random() < slips else word for word in words]
        examples.append(Example(f"call {number}", " ".join(words), [(" ".join(heard), 1.0)], topic))
    return examples


def invented(topics: int, each: int, seed: int = 0) -> list[Example]:
    """Any number of topics in a made-up language. The seed changes the requests, and not the topics' words."""
    letters = np.random.default_rng(0).choice(list("abcdefghijklmnopqrstuvwxyz"), (topics * 6 + 40, 5))
    words = np.array(["".join(word) for word in letters])
    rng = np.random.default_rng(seed)
    examples = []
    for number, topic in enumerate(list(range(topics)) * each):
        own = rng.choice(words[40 + 6 * topic : 46 + 6 * topic], 2)
        text = " ".join(rng.permutation([*own, *rng.choice(words[:40], 3), rng.choice(words)]))
        examples.append(Example(f"call {number}", text, [(text, 1.0)], f"topic {topic}"))
    return examples


def score_texts(model, texts):
    return TopicScorer(model).score([[(text, 1.0)] for text in texts])


def score_examples(model, examples):
    return TopicScorer(model).score([example.hypotheses for example in examples])


def accuracy(model, examples) -> float:
    pairs = zip(score_examples(model, examples), examples, strict=True)
    return float(np.mean([result.topics[0]["name"] == example.topic for result, example in pairs]))


def rejected(results) -> float:
    return float(np.mean([not result.domain["inside"] for result in results]))
