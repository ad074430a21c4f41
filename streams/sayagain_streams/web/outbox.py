"""Publishing the decisions given over HTTP, in order, without making the caller wait for the broker."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from itertools import islice

from sayagain_streams.monitor import Monitor

Publish = Callable[[bytes, bytes], Awaitable[object]]

_ROOM = 32_000_000  # Bytes.
_BATCH = 256
_PAUSES = (0.1, 0.5, 2.0, 5.0, 10.0)  # Seconds before each further attempt.
_DRAIN = 4.0  # Seconds.

log = logging.getLogger(__name__)


class Outbox:
    """Holds each decision until the broker has acknowledged it, or refused it again and again."""

    def __init__(self, publish: Publish, monitor: Monitor) -> None:
        self._publish = publish
        self._monitor = monitor
        self._waiting: deque[tuple[bytes, bytes]] = deque()
        self._bytes = 0
        self._sender: asyncio.Task[None] | None = None

    @property
    def full(self) -> bool:
        return self._bytes > _ROOM

    def add(self, key: bytes, value: bytes) -> None:
        self._waiting.append((key, value))
        self._bytes += len(value)
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())

    async def drain(self) -> None:
        """Wait a little for what is left, then give it up."""
        if self._sender:
            await asyncio.wait([self._sender], timeout=_DRAIN)
            self._sender.cancel()
        if self._waiting:
            log.error("stopping with %d decisions given over HTTP but not published", len(self._waiting))

    async def _send_all(self) -> None:
        failures = 0
        while self._waiting:
            sends = [self._publish(key, value) for key, value in islice(self._waiting, _BATCH)]
            for outcome in await asyncio.gather(*sends, return_exceptions=True):
                if isinstance(outcome, BaseException):
                    if failures < len(_PAUSES):
                        # Those after it are sent again too, so that a turn's last decision stays the last published.
                        await asyncio.sleep(_PAUSES[failures])
                        failures += 1
                        break
                    log.error("a decision given over HTTP could not be published: %s", type(outcome).__name__)
                    self._monitor.unpublished(1)
                else:
                    failures = 0
                self._bytes -= len(self._waiting.popleft()[1])
