"""Topic models as a whole, under both presets."""

import pickle
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayagain.errors import SayagainError
from sayagain.evaluation.measures import auroc, ece
from sayagain.topics import TopicScorer
from sayagain.training.topics import Example, fit_topics
from sayagain.training.topics.corpus import prepare
from topic_examples import ELSEWHERE, accuracy, invented, rejected, requests, score_examples, score_texts


@pytest.fixture(scope="module", params=["default", "paper"])
def preset(request):
    return request.param


@pytest.fixture(scope="module")
def model(preset):
    return fit_topics(requests(60, slips=0.2), preset=preset)


def written(**topics):
    return [Example(text, text, [], topic) for topic, texts in topics.items() for text in texts]


def test_new_requests_get_their_topic_and_others_are_out_of_domain(model):
    assert model.calibrated
    assert accuracy(model, requests(20, seed=1)) > 0.97
    assert rejected(score_texts(model, [*ELSEWHERE, "zzz " * 2000])) == 1


def test_confidences_are_calibrated_on_what_the_recogniser_gives(model):
    heard = requests(200, seed=1, slips=0.2)
    best = [result.topics[0] for result in score_examples(model, heard)]
    right = [topic["name"] == example.topic for topic, example in zip(best, heard, strict=True)]
    assert 0.6 < np.mean(right) < 0.97
    assert ece([topic["confidence"] for topic in best], right) < 0.08


@pytest.mark.parametrize("rate", [0.05, 0.2])
def test_the_threshold_keeps_the_false_rejection_rate_on_misheard_turns(preset, rate):
    model = fit_topics(requests(100, slips=0.6), preset=preset, false_rejection=rate)
    assert rejected(score_examples(model, requests(150, seed=1, slips=0.6))) == pytest.approx(rate, rel=0.4)


def test_a_rate_of_zero_turns_nothing_away(preset):
    assert rejected(score_texts(fit_topics(requests(20), preset=preset, false_rejection=0), ELSEWHERE)) == 0


def test_repetitive_logs_do_not_turn_a_new_wording_away():
    new = ["could somebody call us a taxi", "play a song by queen", "check the weather in leeds"]
    assert rejected(score_texts(fit_topics(requests(100)), new)) == 0


def test_a_list_is_weighted_by_its_posteriors(model):
    taxi, music, mixed = TopicScorer(model).score(
        [[("order a taxi", 1)], [("play the song", 1)], [("order a taxi", 0.7), ("play the song", 0.3)]]
    )
    assert [topic["name"] for topic in mixed.topics[:2]] == ["taxi", "music"]
    expected = [0.7 * taxi.topics[0]["confidence"], 0.3 * music.topics[0]["confidence"]]
    assert [topic["confidence"] for topic in mixed.topics[:2]] == pytest.approx(expected, abs=0.02)


def test_a_likely_second_hypothesis_keeps_a_turn_in_the_domain(model):
    alone, listed = TopicScorer(model).score(
        [[("who wrote hamlet", 1)], [("who wrote hamlet", 0.5), ("order a taxi", 0.5)]]
    )
    assert (alone.domain["inside"], listed.domain["inside"]) == (False, True)


def test_silence_has_no_topic_and_is_not_out_of_domain(model):
    for result in TopicScorer(model).score([[], [("<unk> ...", 1.0)]]):
        assert (result.topics, result.domain["inside"]) == ([], True)


def test_case_punctuation_and_digits_change_nothing(model):
    plain, typed = score_texts(model, ["order a taxi for 7", "Order a TAXI, for 11!"])
    assert plain == typed


WORDS = st.sampled_from(["play", "the", "taxi", "pizza", "now", "please"]) | st.text(max_size=6)
TURNS = st.lists(st.tuples(st.lists(WORDS, max_size=8).map(" ".join), st.floats(0, 1)), max_size=4)


@settings(max_examples=25)
@given(st.lists(TURNS, min_size=1, max_size=5))
def test_any_turn_gets_the_same_sound_result_in_any_batch(model, turns):
    scorer = TopicScorer(model)
    alone = [scorer.score([turn])[0] for turn in turns]
    assert scorer.score(turns * 30) == alone * 30
    for result in alone:
        confidences = [topic["confidence"] for topic in result.topics]
        assert confidences == sorted(confidences, reverse=True)
        assert all(0 < confidence < 1 for confidence in confidences)
        assert 0 <= result.domain["score"] <= 1


def test_the_same_examples_and_seed_give_the_same_model(model, preset):
    assert pickle.dumps(fit_topics(requests(60, slips=0.2), preset=preset)) == pickle.dumps(model)


def test_two_written_examples_a_topic_are_uncalibrated_and_slow_to_reject(preset):
    examples = written(
        transfer=["move money to my savings", "make a transfer"],
        balance=["what is my balance", "how much do i have"],
        card=["i lost my card", "block the card"],
    )
    model = fit_topics(examples, preset=preset)
    results = score_texts(model, ["could we transfer fifty over", "balance please", "somebody stole my bank card"])
    assert not model.calibrated
    assert [result.topics[0]["name"] for result in results] == ["transfer", "balance", "card"]
    assert rejected(results) == 0


def test_an_uncalibrated_model_still_rejects_what_has_nothing_in_common():
    assert rejected(score_texts(fit_topics(requests(2)), ["zzz qqq"])) == 1


def test_written_examples_never_calibrate(preset):
    assert not fit_topics([example._replace(hypotheses=[]) for example in requests(30)], preset=preset).calibrated


@pytest.mark.parametrize("topics", [["taxi"], ["taxi", "music"], ["taxi", "music", "pizza"]])
@pytest.mark.parametrize("each", [1, 100])
def test_very_few_topics(preset, topics, each):
    examples = requests(each, topics)
    model = fit_topics(examples, preset=preset)
    assert model.calibrated == (each == 100)
    assert accuracy(model, examples) == 1
    assert rejected(score_examples(model, examples)) < 0.1


def test_one_topic_is_enough_to_tell_what_is_out_of_domain():
    assert rejected(score_texts(fit_topics(requests(100, ["taxi"])), ELSEWHERE)) == 1


def test_a_topic_with_one_example_among_large_ones(preset):
    model = fit_topics([*requests(30), *written(joke=["tell us something funny"])], preset=preset)
    assert model.calibrated
    assert "joke" in [topic["name"] for topic in score_texts(model, ["tell us something funny"])[0].topics]


def test_one_call_alone_cannot_be_held_out(preset):
    assert not fit_topics([example._replace(call_id="one") for example in requests(30)], preset=preset).calibrated


def test_a_call_is_never_split_between_folds():
    folds = prepare([example._replace(call_id=str(at // 4)) for at, example in enumerate(requests(20))]).folds
    assert (folds.reshape(-1, 4) == folds[::4, None]).all()
    assert set(folds) == {0, 1, 2, 3, 4}


def test_many_topics_and_one_with_more_examples_than_exemplars():
    large = [example._replace(call_id=f"large {example.call_id}") for example in requests(600, ["taxi"])]
    model = fit_topics(invented(24, 70) + large)
    unseen = invented(36, 8, seed=1)
    known = [example.topic in model.names for example in unseen]
    assert len(model.fusion.verifier.output_weights) > 0
    assert accuracy(model, invented(24, 8, seed=1)) > 0.9
    assert auroc([result.domain["score"] for result in score_examples(model, unseen)], known) > 0.9


def test_out_of_domain_examples_are_used():
    lookalikes = [
        f"{verb} the {noun} shares"
        for verb in ("order", "book", "play", "set")
        for noun in ("taxi", "pizza", "airline")
    ]
    outside = [Example(f"outside {at}", text, [(text, 1.0)], None) for at, text in enumerate(lookalikes * 3)]
    without, given_them = (fit_topics(requests(40) + more) for more in ([], outside))
    assert [rejected(score_texts(model, ["reserve the taxi shares"])) for model in (without, given_them)] == [0, 1]


def test_out_of_domain_examples_change_the_papers_verifier():
    outside = [
        example._replace(topic=None, call_id=f"outside {example.call_id}") for example in requests(40, ["taxi"], 1)
    ]
    examples = requests(40, ["taxi", "music", "pizza", "alarm"])
    without, given_them = (fit_topics(examples + more, preset="paper") for more in ([], outside))
    taxi = without.names.index("taxi")
    assert given_them.lane.verifiers.weights[0, taxi] < without.lane.verifiers.weights[0, taxi] - 0.1


def test_a_language_written_without_spaces(preset):
    model = fit_topics(
        written(weather=["明天天气怎么样", "今天会下雨吗"], music=["播放音乐", "我想听一首歌"]), preset=preset
    )
    assert [result.topics[0]["name"] for result in score_texts(model, ["后天天气好吗", "放一首音乐"])] == [
        "weather",
        "music",
    ]


def test_no_digits_are_stored_in_the_papers_vocabulary():
    model = fit_topics(written(card=["card 4111 1111", "pin x1234"], pay=["pay $12.50"]), preset="paper")
    assert "card #" in model.lane.classifier.grams
    assert not re.search(r"\d", " ".join(model.lane.classifier.grams))


def test_held_out_results_line_up_with_the_examples(preset):
    examples, held_out = [Example("silent", "...", [], "taxi"), *requests(30)], []
    fit_topics(examples, preset=preset, held_out=held_out)
    hits = [
        result.topics[0]["name"] == example.topic for result, example in zip(held_out, examples, strict=True) if result
    ]
    assert held_out[0] is None
    assert len(hits) == 180
    assert np.mean(hits) > 0.95


@pytest.mark.parametrize(
    ("examples", "options", "message"),
    [
        ([Example("a", "hello", [], None), Example("b", "?", [], "taxi")], {}, "at least one example"),
        (requests(2), {"false_rejection": 1.0}, "false-rejection rate"),
        (requests(2), {"preset": "paper", "encoder": "any"}, "takes no encoder"),
    ],
)
def test_what_cannot_be_fitted_is_refused(examples, options, message):
    with pytest.raises(SayagainError, match=message):
        fit_topics(examples, **options)
