import math

import numpy as np
import pytest

from sayagain.concepts.candidates import CANDIDATE
from sayagain.concepts.relation import RELATED, count_relations, relate
from sayagain.confidence.columns import CONCEPT_FEATURES

A, B, C = range(3)
# With 0.5 added to each of the 7 relations: AB 3.5, lone A 1.5, lone C 2.5, the other four 0.5; 9.5 in all.
RELATIONS = count_relations(3, [[A, B]] * 3 + [[A], [C], [C], [A, C], []], [(B, A)])
P_A, P_B = (0.5 + 3.5 / 2 + 1.5 / 2) / 9.5, (0.5 + 3.5 / 2 + 0.5 / 2) / 9.5
P_C, P_EMPTY = (0.5 + 2.5 / 2) / 9.5, (1.5 + 0.5 + 2.5) / 2 / 9.5
A_WITH_B = math.log(3.5 / 2 / 9.5 / (P_A * P_B))


def measure(*names, said=None):
    candidates, said = np.zeros(len(names), CANDIDATE), np.array(said or [True] * len(names), float)
    relate(RELATIONS, candidates, np.array(names), said, rows := np.zeros(len(names), CONCEPT_FEATURES))
    return [rows[name] for name in RELATED.names]


def test_a_pair_scores_its_mutual_information():
    assert measure(A, B)[0] == pytest.approx([A_WITH_B, A_WITH_B])


def test_a_lone_concept_is_measured_against_the_empty_class():
    assert measure(C)[0] == pytest.approx([math.log(2.5 / 2 / 9.5 / (P_C * P_EMPTY))])


def test_an_unrelated_partner_adds_nothing_but_counts_in_the_divisor():
    scores, lone, unrelated = measure(A, B, C)
    assert scores == pytest.approx([A_WITH_B / 2, A_WITH_B / 2, 0])
    assert (lone.tolist(), unrelated.tolist()) == ([0, 0, 0], [0.5, 0.5, 1])


def test_a_class_relates_to_itself():
    assert measure(A, A)[0] == pytest.approx([math.log(0.5 / 9.5 / P_A**2)] * 2)


def test_a_rival_value_scores_the_same_as_the_value_that_it_would_replace():
    assert measure(A, B, A, said=[True, True, False])[0] == pytest.approx([A_WITH_B] * 3)


def test_without_an_ontology_the_relations_are_the_pairs_seen():
    information = count_relations(3, [[A, C]], None).information
    assert np.isfinite(information[A, C])
    assert np.isnan(information[A, B])
