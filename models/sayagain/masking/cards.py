"""What passes for a payment card's number (ISO/IEC 7812), whole or as it comes in pieces."""

import re

from sayagain.dialogue.recital import Tally
from sayagain.values.base import MASK
from sayagain.values.checks import CHECKS
from sayagain.values.digits import KEPT

GROUP = 4  # Cards are printed, and so read, in groups of this many digits.
SHORTEST, USUAL, LONGEST = 13, 16, 19

_LUHN = CHECKS["luhn"]
# American Express has 15 digits and the older Diners Club 14. Old Visa cards have 13, and a few issuers up to 19.
_ISSUED = re.compile(r"3[47]\d{13}|3[0689]\d{12}|(?!3[47])[1-9]\d{15}|4\d{12}|[456]\d{16,18}")
_LEAST_FOR_CHECK = 3  # The change in a check digit over a shorter piece would say too much of that piece.


def is_card(digits: str) -> bool:
    """Whether digits have a card's length and pass Luhn's check."""
    return _ISSUED.fullmatch(digits) is not None and _LUHN.passes(digits)


def may_begin(digits: str) -> bool:
    """Whether they open as the large schemes' cards do. Mastercard also has 2221 to 2720."""
    return digits[0] in "3456" or "2221" <= digits[:GROUP] <= "2720"


def holds_card(digits: str) -> bool:
    """Whether digits are a card, or a card of a usual length and then something else, such as its security code."""
    return len(digits) >= SHORTEST and (is_card(digits) or is_card(digits[:USUAL]) or is_card(digits[: USUAL - 1]))


def is_surely_whole(digits: str) -> bool:
    """One in ten of a card's first 13 digits passes the check too, and so does one in ten with its code after it."""
    return SHORTEST < len(digits) <= USUAL and is_card(digits)


def stars(digits: str, *, ending: bool = False) -> str:
    """A star for each digit, or with `ending` for each but the last four."""
    return (digits[-KEPT:] if ending else "").rjust(len(digits), MASK)


def counted(tally: Tally, digits: str) -> Tally:
    """The tally after another piece."""
    length = tally.length if tally.count else USUAL - digits.startswith(("34", "37"))
    check = _check(Tally(tally.count, tally.check, length), digits) if len(digits) >= _LEAST_FOR_CHECK else None
    return Tally(min(tally.count + len(digits), 2 * LONGEST), check, length)


def completes(tally: Tally, digits: str) -> bool:
    """Whether the digits, or the first of them, are all that was missing of a card that passes its check."""
    missing = tally.length - tally.count
    return tally.count > 0 and 0 < missing <= len(digits) and _check(tally, digits[:missing]) == 0


def _check(tally: Tally, digits: str) -> int | None:
    if tally.check is None:
        return None
    # The digits still to come count as zeros, which add nothing but settle which of these are doubled.
    padding = "0" * ((tally.length - tally.count - len(digits)) % 2)
    return (tally.check + _LUHN.carry(digits + padding) // 10) % 10
