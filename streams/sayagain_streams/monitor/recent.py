"""The latest decisions, kept as their published bytes so that labels and confirmations can find them."""

from collections import deque
from collections.abc import Sequence
from operator import attrgetter

import orjson

from sayagain.decision import Decision
from sayagain.turn import Turn

_KEY = attrgetter("call_id", "turn")
_GENERATIONS = 4
_OVERHEAD = 200  # Bytes for an entry's key and its place in the dict.


class RecentDecisions:
    """Holds about `room` bytes. The oldest quarter goes all at once, so adding a batch is one dict update."""

    def __init__(self, room: int = 32_000_000) -> None:
        self._generations: deque[dict[tuple[str, int], bytes]] = deque([{}], maxlen=_GENERATIONS)
        self._room = room // _GENERATIONS
        self._used = 0

    def add(self, turns: Sequence[Turn], values: Sequence[bytes]) -> None:
        if self._used > self._room:
            self._generations.appendleft({})
            self._used = 0
        # orjson's own bytes hold on to a buffer several times their size.
        copies = [memoryview(value).tobytes() for value in values]
        self._generations[0].update(zip(map(_KEY, turns), copies, strict=True))
        self._used += sum(map(len, values)) + _OVERHEAD * len(values)

    def get(self, call_id: str, turn: int) -> Decision | None:
        for generation in self._generations:
            if value := generation.get((call_id, turn)):
                decision: Decision = orjson.loads(value)
                return decision
        return None
