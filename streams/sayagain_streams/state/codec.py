"""A call's state as MessagePack, which is read straight into its types in a third of the time that JSON takes."""

import logging

import msgspec

from sayagain.calls import CallState, state_from_bytes, state_to_bytes
from sayagain.errors import InputError
from sayagain.formats.streaming import Pending

RawCall = tuple[Pending | None, dict[str, CallState]]  # How far its turns are numbered, and each channel's state.

_MOST_BYTES = 500_000
_DAMAGED = "the call's stored state is damaged"
_decode_raw_call = msgspec.msgpack.Decoder(RawCall).decode

log = logging.getLogger(__name__)


def encode(state: CallState | RawCall) -> bytes:
    """Empty if the changelog could never take it: better that one call starts afresh than that a partition stalls."""
    try:
        data = state_to_bytes(state)
        if len(data) <= _MOST_BYTES:
            return data
    except (TypeError, ValueError, OverflowError):
        pass
    log.error("a call's state is too large or cannot be encoded, so the call starts afresh")
    return b""


def decode_state(data: bytes) -> CallState:
    try:
        return state_from_bytes(data)
    except msgspec.DecodeError:
        raise InputError("bad_state", _DAMAGED) from None


def decode_raw_call(data: bytes) -> RawCall:
    try:
        call: RawCall = _decode_raw_call(data)
    except msgspec.DecodeError:
        raise InputError("bad_state", _DAMAGED) from None
    return call
