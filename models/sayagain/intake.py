"""The one door through which turns enter: JSON or plain data in, a checked `Turn` out."""

import re
from typing import Any

import msgspec
import orjson

from sayagain.errors import InputError
from sayagain.formats.limits import check_bytes, check_counts, check_totals, too_large
from sayagain.formats.pieces import PLAIN, ReadOptions
from sayagain.formats.results import read_result
from sayagain.formats.sdk import as_json
from sayagain.turn import MAX_WORD, Truth, Turn

_YEARS = range(1000, 9000)  # Leaves room for any time zone and relative date.
_TIME_EXPECTED = "`time` must be ISO 8601, such as 2027-03-03T16:30:00Z, or Unix seconds (not milliseconds)"
_UNIX_SECONDS = re.compile(r"[0-9]{9,11}(\.[0-9]+)?")
_TOO_LONG = re.compile(r"Expected `(str|array)` of length <= (\d+) - at (?:`key` in )?`\$\.(.*)`")
_COUNTED = {
    "prompt": ("a prompt", "acts"),
    "nbest": ("a turn", "hypotheses"),
    "words": ("a hypothesis", "words"),
    "arcs": ("a graph", "arcs"),
    "confusion": ("a confusion network", "arcs"),
}
_decode = msgspec.json.Decoder(Turn).decode


def parse_turn(data: bytes, reading: ReadOptions = PLAIN) -> Turn | None:
    """A turn from its JSON, or None if it holds only partial results. Raises `InputError`."""
    check_bytes(len(data))
    try:
        turn = _decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        turn = None
    # Most turns need no plain data in between. Readers of results rely on orjson's, whose integers have 64 bits.
    if turn is None or turn.result is not None or (turn.text is not None and b'"verdict"' in data):
        turn = _converted(_fields(data))
    return _checked(turn, len(data), reading)


def make_turn(fields: Any, reading: ReadOptions = PLAIN) -> Turn | None:
    """A turn from plain data, or None if it holds only partial results. Raises `InputError`.

    Its `result` may be an object of the recogniser's own SDK.
    """
    if isinstance(fields, dict) and not isinstance(fields.get("result"), str | None):
        fields = fields | {"result": as_json(fields["result"])}
    size = len(_json(fields))
    return _checked(_converted(fields), size, reading)


def dump_turn(turn: Turn) -> bytes:
    """A turn as the JSON that `parse_turn` reads, on one line. Raises `InputError` if that would be refused."""
    return _json(turn)


def truth_of(turn: Turn) -> Truth:
    """A turn's labels, empty if it has none. Raises `InputError`."""
    if not isinstance(turn.truth, Truth):
        fields = {} if turn.truth is None else turn.truth
        if isinstance(fields, dict):
            fields = fields | {
                "concepts": _with_text_values(fields.get("concepts")),
                "record": _as_text(fields.get("record")),
            }
            if isinstance(fields.get("state"), dict):
                fields["state"] = {slot: _as_text(value) for slot, value in fields["state"].items()}
        try:
            turn.truth = msgspec.convert(fields, Truth)
        except msgspec.ValidationError as error:
            raise InputError("bad_label", f"in truth: {error}") from None
    truth: Truth = turn.truth
    return truth


def _json(value: Any) -> bytes:
    try:
        data = orjson.dumps(value, default=msgspec.to_builtins)
    except TypeError:
        raise InputError("bad_turn", "a turn must be plain JSON data in valid Unicode, not deeply nested") from None
    check_bytes(len(data))
    return data


def _fields(data: bytes) -> Any:
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError as error:
        raise InputError(
            "bad_json", f"{error.msg} at character {error.pos}; write each turn as JSON on one line"
        ) from None


def _converted(fields: Any) -> Turn:
    try:
        turn = msgspec.convert(fields, Turn)
    except msgspec.ValidationError:
        turn = _convert_leniently(fields)
    if turn.result is None and turn.text is not None and isinstance(fields, dict) and _is_decision(fields):
        raise InputError("bad_turn", "this is a decision, not a turn; give the log or export of the turns instead")
    return turn


def _checked(turn: Turn, size: int, reading: ReadOptions) -> Turn | None:
    if turn.time is not None:
        _check_time(turn)
    if turn.format is not None:
        turn.format = turn.format.lower()
        turn.recogniser = turn.recogniser or turn.format
    if turn.result is not None:
        _resolve(turn, reading)
        check_counts(turn)
        return turn if _has_evidence(turn) else None
    if not _has_evidence(turn):
        raise InputError("bad_turn", "a turn needs one of text, nbest, graph, confusion and result")
    if size > MAX_WORD:  # Shorter JSON cannot pass any limit.
        check_totals(turn)
    return turn


def _has_evidence(turn: Turn) -> bool:
    return turn.nbest is not None or turn.text is not None or turn.graph is not None or turn.confusion is not None


def _is_decision(fields: dict[str, Any]) -> bool:
    """A decision has a turn's ids and a `text`, but masked, and with none of the evidence that it was made from."""
    return fields.keys() >= {"verdict", "model", "calibrated"} and fields.keys().isdisjoint(
        ("nbest", "graph", "confusion")
    )


def _convert_leniently(fields: Any) -> Turn:
    """Allow for what JSON writers do to a turn that is right in substance, or say what is wrong with it."""
    if isinstance(fields, dict):
        if "call_id" not in fields:
            raise InputError("bad_turn", "a turn needs a `call_id`; a recogniser's own output needs --format")
        fields = {name: value for name, value in fields.items() if value is not None}
        fields["prompt"] = _with_text_values(fields.get("prompt"))
        if isinstance(expected := fields.get("expected"), dict):
            listed = {name: values if isinstance(values, list) else [values] for name, values in expected.items()}
            fields["expected"] = {
                name: [_as_text(each) for each in values if each is not None] for name, values in listed.items()
            }
        if isinstance(number := fields.get("turn"), float) and number.is_integer():
            fields["turn"] = int(number)
    try:
        return msgspec.convert(fields, Turn)
    except msgspec.ValidationError as error:
        problem = str(error)  # It names types and fields, and leaves out values and the keys of mappings.
    if too_long := _TOO_LONG.search(problem):
        kind, limit, path = too_long.groups()
        counted = _COUNTED.get(path.rpartition(".")[2]) if kind == "array" else (f"a string in `{path}`", "characters")
        if counted:
            raise too_large(counted[0], int(limit), counted[1])
    raise InputError("bad_turn", _TIME_EXPECTED if problem.endswith("`$.time`") else problem)


def _with_text_values(entries: Any) -> Any:
    if not isinstance(entries, list):
        return entries
    return [entry | {"value": _as_text(entry.get("value"))} if isinstance(entry, dict) else entry for entry in entries]


def _as_text(value: Any) -> Any:
    return msgspec.json.encode(value).decode() if isinstance(value, int | float) else value


def _check_time(turn: Turn) -> None:
    if isinstance(turn.time, str) and _UNIX_SECONDS.fullmatch(turn.time):
        turn.time = float(turn.time)
    try:
        moment = turn.moment()
    except (ValueError, OverflowError, OSError):
        moment = None
    if moment is None or moment.year not in _YEARS:
        raise InputError("bad_turn", _TIME_EXPECTED)


def _resolve(turn: Turn, reading: ReadOptions) -> None:
    """Replace `format` and `result` with the evidence in them, where the turn has none of that kind."""
    if turn.format is None:
        raise InputError("bad_turn", "a turn with a `result` needs a `format`")
    if turn.channel is not None:
        reading = msgspec.structs.replace(reading, channel=str(turn.channel))
    heard = read_result(turn.format, turn.result, reading)
    turn.format = turn.result = None
    if heard is not None:
        turn.nbest = turn.nbest or heard.nbest
        turn.graph = turn.graph or heard.graph
        turn.prompt = heard.prompt if turn.prompt is None else turn.prompt
