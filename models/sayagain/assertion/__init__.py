"""Whether the wording around a mention is that of giving it, by a small model that is the same in every domain.

The rules of `sayagain.meaning` know particular ways of not meaning a value. This model has learned how callers word
what they do mean, so it also doubts "my neighbour swears by X" and "one more delay and I'll X".
"""

from sayagain.assertion.judge import AssertionJudge, Doubts

__all__ = ["AssertionJudge", "Doubts"]
