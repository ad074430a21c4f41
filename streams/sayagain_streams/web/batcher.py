"""Deciding together the requests that arrived together.

A turn costs several times less in a batch than alone, so a worker that has fallen behind catches up at once. No request
waits for others to come.
"""

import asyncio
from collections.abc import Callable, MutableMapping, Sequence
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
        self._batch: dict[str, _Asked] = {}

    async def decide(self, turn: Turn, state: CallState | None) -> tuple[Decision, CallState]:
        """The decision, and the call's state after it. Raises `InputError`."""
        if turn.call_id in self._batch:  # Each request has its own state, so they cannot share an entry of `calls`.
            self._flush()
        loop = asyncio.get_running_loop()
        if not self._batch:
            loop.call_soon(self._flush)
        asked = self._batch[turn.call_id] = _Asked(turn, state, loop.create_future())
        return await asked.answer

    def _flush(self) -> None:
        batch, self._batch = [asked for asked in self._batch.values() if not asked.answer.cancelled()], {}
        calls = {asked.turn.call_id: asked.state for asked in batch if asked.state is not None}
        outcomes: Sequence[Decision | Exception]
        try:
            outcomes = self._advance([asked.turn for asked in batch], calls) if batch else []
        except Exception as error:
            outcomes = [error] * len(batch)
        for asked, outcome in zip(batch, outcomes, strict=True):
            if isinstance(outcome, Exception):
                asked.answer.set_exception(outcome)
            else:
                asked.answer.set_result((outcome, calls[asked.turn.call_id]))
