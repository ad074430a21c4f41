"""Drift: how far each recogniser's latest turns are from the reference."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from sayagain.decision import Decision
from sayagain.monitoring.constant import ScoreRuns
from sayagain.monitoring.reference import FEWEST_TURNS, WINDOW, Profile, Reference, distance
from sayagain.monitoring.signals import Signals, signals_of
from sayagain.turn import Turn

UNNAMED = "unnamed"
OTHER = "other"  # Every recogniser that the reference lacks, so that names in metrics are bounded.

_GONE_AFTER = 10 * WINDOW  # Turns of other recognisers.


class Drift(NamedTuple):
    """One signal of one recogniser. It has drifted if `distance` is above `limit`."""

    recogniser: str
    signal: str
    distance: float
    limit: float


class _Window:
    def __init__(self, profile: Profile | None) -> None:
        self.profile = profile
        self.common_words = frozenset(profile.common_words if profile else ())
        self.signals: deque[Signals] = deque(maxlen=WINDOW)
        self.runs = ScoreRuns()
        self.last_seen = 0


class DriftWatch:
    """Watches the turns that one bundle decides. With no reference it still notices constant scores."""

    def __init__(self, reference: Reference | None) -> None:
        profiles = reference.profiles if reference else []
        self._profiles = {profile.recogniser or UNNAMED: profile for profile in profiles}
        self._commonest = profiles[0] if profiles else None
        self._windows: dict[str, _Window] = {}
        self._seen = 0

    def observe(self, turn: Turn, decision: Decision) -> None:
        name = turn.recogniser or UNNAMED
        if name not in self._profiles:
            name = OTHER
        window = self._windows.get(name)
        if window is None or self._is_gone(window):
            window = self._windows[name] = _Window(self._profiles.get(name, self._commonest))
        self._seen += 1
        window.last_seen = self._seen
        window.runs.observe(turn)
        window.signals.append(signals_of(turn, decision, window.common_words))

    def drifts(self) -> Iterator[Drift]:
        """The distance of every signal. Until a window is full, its limits are wider, as its noise is."""
        for name, window in self._current():
            profile = window.profile
            if profile is None or len(window.signals) < FEWEST_TURNS:
                continue
            allowance = (WINDOW / len(window.signals)) ** 0.5
            for signal, classes in zip(Signals._fields, zip(*window.signals, strict=True), strict=True):
                if expected := profile.signals.get(signal):
                    yield Drift(name, signal, distance(classes, expected.shares), expected.limit * allowance)

    def constant_scores(self) -> Iterator[tuple[str, str, bool]]:
        """Each recogniser and kind of score, and whether it has gone constant since training."""
        for name, window in self._current():
            always = self._profiles[name].constant_scores if name in self._profiles else []
            for kind, constant in window.runs.constant().items():
                yield name, kind, constant and kind not in always

    def _current(self) -> list[tuple[str, _Window]]:
        return [(name, window) for name, window in self._windows.items() if not self._is_gone(window)]

    def _is_gone(self, window: _Window) -> bool:
        return self._seen - window.last_seen > _GONE_AFTER
