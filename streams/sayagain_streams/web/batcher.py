"""Deciding together the requests that arrived together.

A turn costs several times less in a batch than alone, so a worker that has fallen behind catches up at once. No request
waits for others to come.
"""

import asyncio
from collections.abc import Callable, MutableMapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from sayagain.calls import CallState
from sayagain.decision import Decision
from sayagain.errors import InputError
from sayagain.turn import Turn

Advance = Callable[[Sequence[Turn], MutableMapping[str, CallState]], Sequence[Decision | InputError]]


class _Asked(NamedTuple):
    turn: Turn
    state: CallState | None
    answer: asyncio.Future[tuple[Decision, CallState]]


class Batcher:
    """Gathers the turns of one pass of the event loop."""

    def __init__(self, advance: Advance) -> None:
        self._advance = advance
        self._by_call: dict[str, list[_Asked]] = {}

    async def decide(self, turn: Turn, state: CallState | None) -> tuple[Decision, CallState]:
        """The decision, and the call's state after it. Raises `InputError`."""
        loop = asyncio.get_running_loop()
        if not self._by_call:
            loop.call_soon(self._flush)
        asked = _Asked(turn, state, loop.create_future())
        self._by_call.setdefault(turn.call_id, []).append(asked)
        return await asked.answer

    def _flush(self) -> None:
        """Each request brings its own state, so two of one call cannot share a batch."""
        by_call, self._by_call = self._by_call, {}
        for batch in zip_longest(*by_call.values()):
            self._answer([asked for asked in batch if asked and not asked.answer.cancelled()])

    def _answer(self, batch: list[_Asked]) -> None:
        calls = {asked.turn.call_id: asked.state for asked in batch if asked.state is not None}
        outcomes: Sequence[Decision | Exception]
        try:
            outcomes = self._advance([asked.turn for asked in batch], calls)
        except Exception as error:
            outcomes = [error] * len(batch)
        for asked, outcome in zip(batch, outcomes, strict=True):
            if isinstance(outcome, Exception):
                asked.answer.set_exception(outcome)
            else:
                asked.answer.set_result((outcome, calls[asked.turn.call_id]))
