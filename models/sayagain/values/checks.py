"""Check digits, computed from left to right, so that a number said in pieces needs no digit of it kept."""

from collections.abc import Callable

_DOUBLED = (0, 2, 4, 6, 8, 1, 3, 5, 7, 9)


class CheckDigit:
    """A running check is a number under 100, and 0 before the first digit."""

    def __init__(self, step: Callable[[int, int], int], passing: range) -> None:
        self._steps = [[step(running, digit) for digit in range(10)] for running in range(100)]
        self._passing = passing

    def carry(self, digits: str, running: int = 0) -> int:
        """The running check after some more digits."""
        for digit in map(int, digits):
            running = self._steps[running][digit]
        return running

    def passes(self, digits: str, running: int = 0) -> bool:
        """Whether a number that ends with these digits is sound."""
        return self.carry(digits, running) in self._passing


def _luhn(running: int, digit: int) -> int:
    """Luhn doubles every other digit from the right. So the tens hold the sum if this is the last, the units if not."""
    if_last, if_not = divmod(running, 10)
    return (if_not + digit) % 10 * 10 + (if_last + _DOUBLED[digit]) % 10


def _mod97(running: int, digit: int) -> int:
    """ISO 7064 MOD 97-10: the whole number leaves 1."""
    return (running * 10 + digit) % 97


CHECKS = {"luhn": CheckDigit(_luhn, range(10)), "mod97": CheckDigit(_mod97, range(1, 2))}
