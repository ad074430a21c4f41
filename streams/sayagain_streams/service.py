"""One process of the service: its bundles, its HTTP side and, given a broker, its Faust worker."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Any, NamedTuple

from aiokafka.errors import KafkaError

from sayagain.corpus.recording import RecordingFolder
from sayagain.turn import Turn
from sayagain_streams import web
from sayagain_streams.kafka.broker import BrokerError
from sayagain_streams.monitor import Monitor
from sayagain_streams.recording import RecordingTopic
from sayagain_streams.routing import Calls, Outcome, Router, load_deciders
from sayagain_streams.running import run_until_signal
from sayagain_streams.settings import Settings
from sayagain_streams.worker import Worker

RECORDS_SECONDS = 0.5  # How often a file of records is looked at.

log = logging.getLogger(__name__)


class Service(NamedTuple):
    url: str
    worker: Worker | None

    async def until(self, work: Awaitable[object]) -> None:
        """Wait for `work`, unless the worker fails first: then raise its error."""
        task = asyncio.ensure_future(work)
        ends: list[asyncio.Future[Any]] = [task, self.worker.failure] if self.worker else [task]
        try:
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            task.cancel()
        if self.worker and self.worker.failure.done():
            error = self.worker.failure.result()
            raise BrokerError(f"Kafka refuses this worker: {error}") if isinstance(error, KafkaError) else error
        task.result()


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Service]:
    """Serve for as long as the block lasts."""
    web.check_address(settings.http, settings.token)
    deciders = load_deciders(settings.models, settings.reveal_key, settings.records)
    router = Router(deciders, load_deciders(settings.shadows, settings.reveal_key))
    monitor = Monitor(router.deciders)
    worker = Worker(settings, settings.broker, router, monitor) if settings.broker else None

    def advance(turns: Sequence[Turn], calls: Calls) -> list[Outcome]:
        if settings.shadows:
            asyncio.get_running_loop().call_soon(router.run_shadows, monitor)
        return router.advance(turns, calls)

    async with AsyncExitStack() as stack:
        if worker:
            stack.push_async_callback(worker.stop)  # After the HTTP side, which still has decisions to publish.
        keep: Callable[[Turn], None] | None = None
        if worker and settings.topics.recorded:
            keep = topic = RecordingTopic(partial(worker.record, settings.topics.recorded))
            stack.push_async_callback(topic.drain)
        elif settings.record_folder:
            keep = RecordingFolder(settings.record_folder)
        runner = await web.start(
            settings.http,
            token=settings.token,
            monitor=monitor,
            advance=advance,
            verify=router.check,
            record=(lambda *decided: keep(router.masked(*decided))) if keep else None,
            publish=worker.publish if worker else None,
            health=worker.problem if worker else lambda: None,
            ready=worker.ready.is_set if worker else lambda: True,
        )
        stack.push_async_callback(runner.cleanup)
        for decider in deciders.values():
            if decider.records:
                stack.callback(asyncio.create_task(_keep_fresh(decider.records.refresh)).cancel)
        if worker:
            await worker.start()
        # Callers wait for the garbage collector, so it visits a few thousand objects at a time, and seldom all.
        gc.freeze()
        gc.set_threshold(5_000, 1, 1_000)
        yield Service(web.url_of(runner), worker)


async def _keep_fresh(refresh: Callable[[], bool]) -> None:
    """Reading records takes seconds, so it has a thread of its own, and turns go on with the old ones meanwhile."""
    while True:
        await asyncio.sleep(RECORDS_SECONDS)
        await asyncio.to_thread(refresh)


def serve(settings: Settings) -> None:
    """Serve until SIGTERM or SIGINT."""

    async def main() -> None:
        async with serving(settings) as service:
            log.info("serving at %s", service.url)
            await service.until(asyncio.Event().wait())

    run_until_signal(main(), logging.DEBUG if settings.verbose else logging.INFO)
