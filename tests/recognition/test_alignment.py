from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayagain.recognition.alignment import matches


@pytest.mark.parametrize(
    ("heard", "said", "right"),
    [
        ("", "thai food", []),
        ("thai food", "", [False, False]),
        ("tie food", "thai food", [False, True]),
        ("some thai food", "thai food please", [False, True, True]),
        ("no no", "no", [False, True]),  # Ties are settled from the end.
        ("a b", "b c", [False, True]),  # Two gaps cost 6, and two substitutions 8.
        ("a b c d", "d e f g", [False] * 4),  # Six gaps cost 18, and four substitutions 16.
    ],
)
def test_words_are_right_where_the_cheapest_alignment_pairs_equals(heard, said, right):
    assert matches(heard.split(), said.split()) == right


def by_recursion(heard, said):
    @cache
    def best(i, j):
        if not i or not j:
            return 3 * (i + j), (False,) * i
        same = heard[i - 1] == said[j - 1]
        steps = [
            (best(i - 1, j - 1), 0 if same else 4, (same,)),
            (best(i - 1, j), 3, (False,)),
            (best(i, j - 1), 3, ()),
        ]
        return min(((cost + step, marks + mark) for (cost, marks), step, mark in steps), key=lambda way: way[0])

    return list(best(len(heard), len(said))[1])


@given(st.text("abc", max_size=8), st.text("abc", max_size=8))
def test_the_shortcuts_agree_with_the_definition(heard, said):
    assert matches(heard, said) == by_recursion(heard, said)
