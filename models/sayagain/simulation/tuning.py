"""The baseline of the contest: bands with every act at hand, tuned on the training simulator."""

from collections.abc import Callable
from functools import cache
from itertools import product

from sayagain.arrays import Ints
from sayagain.dialogue.bands import ACCEPT_FROM, CONFIRM_FROM
from sayagain.dialogue.moves import Bands
from sayagain.simulation.calls import BANDS_ALONE, play
from sayagain.simulation.conditions import TRAINING
from sayagain.simulation.world import World

PYDIAL = Bands(CONFIRM_FROM, ACCEPT_FROM)
ALWAYS_CONFIRM = Bands(CONFIRM_FROM, accept=1.0)
NEVER_CONFIRM = Bands(CONFIRM_FROM, accept=0.0)

GRID = {
    "accept": (0.0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.93, 0.96),
    "confirm": (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8),
    "at_once": (1.0, 2.0, 3.0),
    "pass_to": (0.8, 0.85, 0.9, 0.93, 0.96, 1.0),
    "pass_from": (0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0),
    "tie": (0.05, 0.1, 0.2, 0.4, 0.7, 1.0),
    "patience": (2.0, 3.0, 4.0, 5.0, 6.0, 8.0),
    "eager": (0.0, 1.0),
}
_STARTS = [
    PYDIAL._replace(at_once=at_once, pass_from=pass_from, pass_to=0.9, eager=eager)
    for at_once, pass_from, eager in product((1.0, 3.0), (0.5, 1.0), (0.0, 1.0))
]
_MOST_SWEEPS = 4


def tune_bands(world: World, calls: Ints, advance: Callable[[float], None]) -> Bands:
    """The cheapest bands on `calls`: from the best of several starts, one setting at a time until none can improve."""

    @cache
    def cost(bands: Bands) -> float:
        return _mean_cost(world, bands, calls)

    best = min(_STARTS, key=cost)
    for _ in range(_MOST_SWEEPS):  # Once nothing moves, a sweep is all in the cache.
        for name, settings in GRID.items():
            best = min([best, *(best._replace(**{name: setting}) for setting in settings)], key=cost)
            advance(1 / (_MOST_SWEEPS * len(GRID)))
    return best


def tune_plain_bands(world: World, calls: Ints) -> Bands:
    """The cheapest bands that only ask for one slot, confirm outright or accept."""
    best = PYDIAL
    for name in ("accept", "confirm"):
        grid = [best._replace(**{name: setting}) for setting in GRID[name]]
        best = min(grid, key=lambda bands: _mean_cost(world, bands, calls))
    return best


def _mean_cost(world: World, bands: Bands, calls: Ints) -> float:
    return float(play(world, TRAINING, bands, BANDS_ALONE, calls)["cost"].mean())
