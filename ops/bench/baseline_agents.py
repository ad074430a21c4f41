"""The Faust agents that ops/bench/worker.py measures a worker against, written as Faust's manual would have them.

Usage: python ops/bench/baseline_agents.py BROKER PREFIX INPUT_TOPIC [TRAIN.jsonl.gz]

With no training file the agent only copies each turn to PREFIX.decisions. With one, it scores each turn with
scikit-learn pipelines: a linear model for concepts, and boosted trees for the confidences of concepts and of words.
"""

import asyncio
import gzip
import sys
from itertools import islice

import faust
import orjson
import uvloop

TRAINING_TURNS = 1000


class Scorer:
    def __init__(self, path: str) -> None:
        from sklearn.ensemble import HistGradientBoostingClassifier
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.linear_model import Ridge
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import MultiLabelBinarizer

        with gzip.open(path) as lines:
            turns = [orjson.loads(line) for line in islice(lines, TRAINING_TURNS)]
        meant = [
            {f"{each['name']}={each.get('value')}" for each in turn["truth"].get("concepts", [])} for turn in turns
        ]
        labels = MultiLabelBinarizer().fit(meant)
        self.names = labels.classes_.tolist()
        self.spotter = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), Ridge())
        self.spotter.fit(list(map(all_text, turns)), labels.transform(meant))

        self.concepts, self.words = (
            make_pipeline(DictVectorizer(sparse=False), HistGradientBoostingClassifier()) for _ in range(2)
        )
        found = [
            (row, name in truth) for turn, truth in zip(turns, meant, strict=True) for name, row in self.spot(turn)
        ]
        self.concepts.fit(*map(list, zip(*found, strict=True)))
        heard = [
            (row, word in turn["truth"].get("text", "").split()) for turn in turns for word, row in word_rows(turn)
        ]
        self.words.fit(*map(list, zip(*heard, strict=True)))

    def spot(self, turn: dict) -> list[tuple[str, dict]]:
        (scores,) = self.spotter.predict([all_text(turn)])
        best = scores.argsort()[::-1][:5]
        return [(self.names[index], {"score": scores[index], "rank": rank}) for rank, index in enumerate(best)]

    def __call__(self, turn: dict) -> dict:
        decision = {"call_id": turn["call_id"], "turn": turn["turn"]}
        for field, model, items in (
            ("concepts", self.concepts, self.spot(turn)),
            ("words", self.words, word_rows(turn)),
        ):
            if items:
                names, rows = zip(*items, strict=True)
                decision[field] = list(zip(names, model.predict_proba(rows)[:, 1].tolist(), strict=True))
        return decision


def all_text(turn: dict) -> str:
    return " ".join(hypothesis["text"] for hypothesis in turn["nbest"])


def word_rows(turn: dict) -> list[tuple[str, dict]]:
    texts = [hypothesis["text"].split() for hypothesis in turn["nbest"]] or [[]]
    return [
        (word, {"share": sum(word in text for text in texts) / len(texts), "place": place, "length": len(texts[0])})
        for place, word in enumerate(texts[0])
    ]


def main(broker: str, prefix: str, source: str, training: str | None = None) -> None:
    score = Scorer(training) if training else None
    loop = uvloop.new_event_loop()
    asyncio.set_event_loop(loop)
    app = faust.App(prefix, loop=loop, broker=f"kafka://{broker}", web_enabled=False, topic_disable_leader=True)
    decisions = app.topic(f"{prefix}.decisions")

    @app.agent(app.topic(source))
    async def each_turn(turns):
        async for turn in turns:
            await decisions.send(key=turn["call_id"], value=score(turn) if score else turn)

    faust.Worker(app, loop=loop, loglevel="error", quiet=True).execute_from_commandline()


if __name__ == "__main__":
    main(*sys.argv[1:])
