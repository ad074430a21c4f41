"""The event loop and the log of a command."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import uvloop


def run_to_end(main: Coroutine[Any, Any, None]) -> None:
    set_up_logging(logging.WARNING)
    uvloop.run(main)


def run_until_signal(main: Coroutine[Any, Any, None], log_level: int) -> None:
    """Run `main`; SIGTERM or SIGINT cancels it, which is no error."""
    set_up_logging(log_level)
    loop = uvloop.new_event_loop()
    asyncio.set_event_loop(loop)
    task = loop.create_task(main)
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    with suppress(asyncio.CancelledError):
        loop.run_until_complete(task)


def set_up_logging(level: int) -> None:
    """The clients' own logs repeat each failure many times a second, so they are shown only for debugging."""
    logging.basicConfig(format="%(asctime)s sayagain[%(process)d] %(message)s", level=logging.WARNING)
    logging.getLogger("sayagain_streams").setLevel(level)
    for name in ("aiokafka", "faust", "mode", "asyncio", "sayagain_streams.kafka.driver"):
        logging.getLogger(name).setLevel(logging.INFO if level == logging.DEBUG else logging.CRITICAL)
