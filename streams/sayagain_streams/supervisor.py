"""Several workers on one machine, each a process of its own."""

import dataclasses
import logging
import multiprocessing
import os
import signal
import sys
import threading
from multiprocessing.process import BaseProcess

from sayagain.commands.options import COULD_NOT_RUN
from sayagain.errors import SayagainError
from sayagain_streams import web
from sayagain_streams.running import set_up_logging
from sayagain_streams.service import serve
from sayagain_streams.settings import Settings

log = logging.getLogger(__name__)


def supervise(settings: Settings, count: int) -> None:
    """Run workers on consecutive HTTP ports until SIGTERM or SIGINT, replacing any that dies."""
    set_up_logging(logging.INFO)
    _, port = web.check_address(settings.http, settings.token)
    host = settings.http.rpartition(":")[0]
    each = [dataclasses.replace(settings, http=f"{host}:{port and port + number}") for number in range(count)]
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    workers = [_start(own) for own in each]
    try:
        while not stop.wait(1):
            for index, worker in enumerate(workers):
                if worker.exitcode == COULD_NOT_RUN:
                    raise SystemExit(COULD_NOT_RUN)
                if worker.exitcode is not None:
                    log.warning("worker %s ended with status %d; starting another", worker.pid, worker.exitcode)
                    workers[index] = _start(each[index])
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _start(settings: Settings) -> BaseProcess:
    worker = multiprocessing.get_context("spawn").Process(target=_work, args=(settings,))
    worker.start()
    return worker


def _work(settings: Settings) -> None:
    threading.Thread(target=_follow_parent, daemon=True).start()
    try:
        serve(settings)
    except (SayagainError, OSError) as error:
        print(f"sayagain: {error}", file=sys.stderr)
        sys.exit(COULD_NOT_RUN)


def _follow_parent() -> None:
    """Stop if the supervisor is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
