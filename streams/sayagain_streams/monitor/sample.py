"""Sampling: every turn is looked at closely when traffic is light, and a fixed number a second when it is heavy."""

_PER_SECOND = 200
_BURST = 1_000


class Sampler:
    """A token bucket that spreads its tokens evenly over a batch."""

    def __init__(self, now: float) -> None:
        self._tokens = float(_BURST)
        self._filled = now

    def pick(self, size: int, now: float) -> list[int]:
        """The places to look at in a batch of `size` turns."""
        self._tokens = min(self._tokens + (now - self._filled) * _PER_SECOND, _BURST)
        self._filled = now
        count = min(size, int(self._tokens))
        self._tokens -= count
        return [(2 * index + 1) * size // (2 * count) for index in range(count)]
