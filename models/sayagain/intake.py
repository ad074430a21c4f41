"""The one door through which turns enter: JSON or plain data in, a checked `Turn` out."""

from typing import Any

import msgspec
import orjson

from sayagain.errors import InputError
from sayagain.turn import MAX_TURN_BYTES, Truth, Turn


def parse_turn(data: bytes) -> Turn | None:
    """A turn from its JSON, or None if it holds only partial results. Raises `InputError`."""
    if len(data) > MAX_TURN_BYTES:
        raise InputError("too_large", f"a turn may have {MAX_TURN_BYTES:,} bytes, and this has {len(data):,}")
    try:
        return make_turn(orjson.loads(data))
    except orjson.JSONDecodeError as error:
        raise InputError("bad_json", f"{error.msg} at character {error.pos}") from None


def make_turn(fields: Any) -> Turn | None:
    """A turn from plain data, or None if it holds only partial results. Raises `InputError`."""
    try:
        turn = msgspec.convert(fields, Turn)
    except msgspec.ValidationError as error:
        raise InputError("bad_turn", str(error)) from None
    if turn.text is None and turn.nbest is None and turn.graph is None and turn.confusion is None:
        raise InputError("bad_turn", "a turn needs one of text, nbest, graph, confusion and result")
    return turn


def truth_of(turn: Turn) -> Truth:
    """A turn's labels, empty if it has none. Raises `InputError`."""
    if not isinstance(turn.truth, Truth):
        try:
            turn.truth = msgspec.convert({} if turn.truth is None else turn.truth, Truth)
        except msgspec.ValidationError as error:
            raise InputError("bad_label", f"in truth: {error}") from None
    truth: Truth = turn.truth
    return truth
