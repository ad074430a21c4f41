"""Lane's tables, and the default topic model beside them.

Uses the banking example, and those corpora whose dev turns have topics and out-of-domain labels.
"""

import time
from collections.abc import Iterable, Iterator, Sequence

import corpora as shared
import numpy as np

from sayagain.evaluation import measures
from sayagain.intake import truth_of
from sayagain.topics import TopicModel, TopicScorer
from sayagain.topics.lane.model import LaneScorer
from sayagain.topics.words import gather, likely
from sayagain.training import topic_examples, train
from sayagain.training.topics import Example, LaneSettings, fit_topics
from sayagain.training.topics.corpus import prepare
from sayagain.training.topics.lane import verifiers
from sayagain.training.topics.lane.model import LaneTrainer

RESAMPLES = 300
TOKEN_SETS = {"base": "base form", "surface": "surface form", "tagged": "word and part of speech"}
FEATURES = [
    *(LaneSettings("svm", token_set, 1) for token_set in ("base", "surface")),
    *(LaneSettings(classifier, "tagged", order) for classifier in ("svm", "lsa", "ngram") for order in (1, 2, 3)),
    LaneSettings("ngram", "tagged", 3, ratio=True),
    LaneSettings(least_count=2),
    LaneSettings(),
]


class Corpus:
    """Examples to fit on, and dev examples to measure with."""

    def __init__(self, name: str, fitted: list[Example], dev: list[Example]) -> None:
        self.name, self.fitted = name, [each for each in fitted if each.topic is not None]
        self.dev = [each for each in dev if likely(each.hypotheses)]
        self.inside = np.array([each.topic is not None for each in self.dev])
        self._calls = np.unique([each.call_id for each in self.dev], return_inverse=True)[1]

    def eer(self, scores: Sequence[float]) -> str:
        """In percent, with a 95% interval by bootstrap over calls."""
        calls = self._calls.max() + 1
        draws = np.random.default_rng(0).multinomial(calls, np.full(calls, 1 / calls), RESAMPLES)
        rates = [measures.eer(scores, self.inside, draw[self._calls]) for draw in draws]
        low, high = 100 * np.quantile([rate for rate in rates if rate is not None], [0.025, 0.975])
        return f"{100 * measures.eer(scores, self.inside):.1f} ({low:.1f} to {high:.1f})"

    def cells(self, model: TopicModel, turns: list | None = None) -> list[str]:
        """Topic accuracy, EER, and both error rates at the model's threshold."""
        results = TopicScorer(model).score(turns or [each.hypotheses for each in self.dev])
        right = np.array([found.topics[0]["name"] == each.topic for found, each in zip(results, self.dev, strict=True)])
        accepted = np.array([found.domain["inside"] for found in results])
        return [
            percent(right[self.inside]),
            self.eer([found.domain["score"] for found in results]),
            percent(~accepted[self.inside]),
            percent(accepted[~self.inside]),
        ]


def percent(hits: np.ndarray) -> str:
    return f"{100 * hits.mean():.1f}"


def table(title: str, names: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}")
    shared.header(*names)
    for cells in rows:
        shared.row(*cells)


def load(corpus: shared.Corpus) -> Corpus:
    bundle = train(corpus.domain, corpus.train, preset="paper")  # For the scale of the posteriors.
    return Corpus(corpus.name, topic_examples(bundle, corpus.train), topic_examples(bundle, corpus.dev))


def by_features(corpora: Sequence[Corpus]) -> Iterator[list[str]]:
    for settings in FEATURES:
        classifier = {"svm": "SVM", "lsa": "LSA", "ngram": "N-gram"}[settings.classifier]
        note = ", ratio" * settings.ratio + ", seen twice" * bool(settings.least_count)
        row = [
            classifier + note + " (the preset)" * (settings == LaneSettings()),
            TOKEN_SETS[settings.token_set],
            str(settings.order),
        ]
        for corpus in corpora:
            row += corpus.cells(fit_topics(corpus.fitted, preset="paper", lane=settings))[:2]
        yield row


def by_verifier(corpus: Corpus, most_retrained: int) -> tuple[dict[str, str], np.ndarray]:
    """The preset's classifier under each verifier and comparator, and the margins of the last."""
    trainer = LaneTrainer(prepare(corpus.fitted), LaneSettings(), "en", seed=0)
    general, with_own = (trainer.verifiers(by_topic=by_topic) for by_topic in (False, True))
    readings = gather([likely(each.hypotheses) for each in corpus.dev])
    distances = LaneScorer(trainer.model(general, 0.05).model.lane).scores(readings)
    confidences, highest = readings.average(trainer.sigmoid(distances)), readings.average(distances).max(axis=1)
    topics, refused = confidences.shape[1], highest <= 0
    equal = verifiers.equal_weights(topics)
    classes, steps = (confidences[corpus.inside], confidences[~corpus.inside]), verifiers.STEPS * topics
    closed = verifiers.gpd(*classes, equal, np.random.default_rng(0), steps)
    retrained = trainer.verifiers(by_topic=False, retrain=True) if topics <= most_retrained else None
    cells = {
        "Every SVM says no: FRR / FAR": f"{percent(refused[corpus.inside])} / {percent(~refused[~corpus.inside])}",
        "Highest SVM distance": corpus.eer(highest),
        "Equal weights": corpus.eer(equal.margins(confidences)),
        "Deleted interpolation": corpus.eer(general.margins(confidences)),
        "The same, retraining each round": corpus.eer(retrained.margins(confidences)) if retrained else "not run",
        "With topic-dependent verifiers (the preset)": corpus.eer(with_own.margins(confidences)),
        "Topic-dependent verifiers kept": str(len(with_own.weights) - 1),
        "Closed: trained on the dev turns themselves": corpus.eer(closed.margins(confidences)),
    }
    return cells, with_own.margins(confidences)


def curve(corpus: Corpus, margins: np.ndarray, rates: Sequence[float]) -> list[str]:
    thresholds = np.quantile(margins[corpus.inside], rates)
    return [corpus.name, *(percent(margins[~corpus.inside] >= threshold) for threshold in thresholds)]


def by_evidence(corpus: Corpus, presets: dict[str, dict]) -> Iterator[list[str]]:
    evidence = {
        "transcript": [[(each.text, 1.0)] for each in corpus.dev],
        "1-best": [each.hypotheses[:1] for each in corpus.dev],
        "N-best, weighted": [each.hypotheses for each in corpus.dev],
    }
    for name, options in presets.items():
        model = fit_topics(corpus.fitted, **options)
        for kind, turns in evidence.items():
            yield [name, kind, *corpus.cells(model, turns)]


def by_preset(corpora: Sequence[Corpus], presets: dict[str, dict]) -> Iterator[list[str]]:
    for corpus in corpora:
        for name, options in presets.items():
            start = time.process_time()
            model = fit_topics(corpus.fitted, **options)
            fitting = time.process_time() - start
            turns = [each.hypotheses for each in corpus.dev]
            cells = corpus.cells(model)  # Also warms the caches of words.
            scorer, start = TopicScorer(model), time.process_time()
            scorer.score(turns)
            batched = (time.process_time() - start) / len(turns)
            scorer, singly = TopicScorer(model), []
            for turn in turns:
                start = time.process_time()
                scorer.score([turn])
                singly.append(time.process_time() - start)
            yield [
                corpus.name,
                name,
                *cells,
                f"{fitting:.1f}",
                f"{1e6 * batched:.0f}",
                f"{1e6 * np.quantile(singly, 0.99):.0f}",
            ]


def main() -> None:
    parser = shared.arguments(__doc__)
    parser.add_argument("--encoder", help="also measure the default model with this sentence encoder")
    parser.add_argument("--most-retrained", type=int, default=50, help="retrain each round up to this many topics")
    options = parser.parse_args()
    encoder, most_retrained = options.encoder, options.most_retrained
    corpora = [
        load(each) for each in shared.corpora(options) if any(truth_of(turn).in_domain is False for turn in each.dev)
    ]
    presets = {"paper": {"preset": "paper"}, "default": {}} | ({"encoder": {"encoder": encoder}} if encoder else {})
    rates = ["Accuracy", "EER", "FRR", "FAR"]
    print("Percentages on dev, fitted on train with no out-of-domain turns. 95% intervals are by bootstrap over calls.")
    table(
        "Topic models",
        ["Corpus", "Model", *rates, "Fit, CPU s", "µs a turn in batches", "µs for one, p99"],
        by_preset(corpora, presets),
    )
    columns = [f"{corpus.name}: {measure}" for corpus in corpora for measure in ("accuracy", "EER")]
    table("Lane: classifiers and features", ["Classifier", "Tokens", "N-grams up to", *columns], by_features(corpora))
    cells, margins = zip(*(by_verifier(corpus, most_retrained) for corpus in corpora), strict=True)
    rows = ([name, *(column[name] for column in cells)] for name in cells[0])
    table("Lane: EER by verifier", ["Verifier", *(corpus.name for corpus in corpora)], rows)
    points = [0.01, 0.02, 0.05, 0.1, 0.2, 0.4]
    rows = (curve(corpus, own, points) for corpus, own in zip(corpora, margins, strict=True))
    table("Lane: FAR as the threshold rises", ["Corpus", *(f"FRR {rate:.0%}" for rate in points)], rows)
    for corpus in corpora:
        if any(len(each.hypotheses) > 1 for each in corpus.dev):
            table(f"1-best against N-best: {corpus.name}", ["Model", "Evidence", *rates], by_evidence(corpus, presets))


if __name__ == "__main__":
    main()
