"""A call's state, as a plain value, and the rules for when a call begins and ends."""

from collections import OrderedDict
from collections.abc import Iterator, MutableMapping
from itertools import chain
from typing import Any

import msgspec
from msgspec.structs import force_setattr, replace

from sayagain.dialogue import NEW_CALL, DialogueState
from sayagain.errors import InputError
from sayagain.masking.masks import looks_masked

STATE_FORMAT = 2
IDLE_SECONDS = 30 * 60
MOST_OFFLINE_CALLS = 1_000_000
_MOST_UNPACKED_CALLS = 2000


class CallState(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A call after its latest turn. It keeps the state from before that turn too, so that a repeat can replace it."""

    turn: int
    time: float | None  # In Unix seconds.
    ended: bool
    before: DialogueState
    after: DialogueState
    first: int = 0  # The number of the call's first turn.
    format: int = 1

    def __post_init__(self) -> None:
        if self.format == 1:
            force_setattr(self, "before", _with_masks_flagged(self.before))
            force_setattr(self, "after", _with_masks_flagged(self.after))
            force_setattr(self, "format", STATE_FORMAT)


def _with_masks_flagged(dialogue: DialogueState) -> DialogueState:
    """Format 1 knew a mask by its stars."""
    masks = {name: tuple(v for v, _ in slot.beliefs if looks_masked(v)) for name, slot in dialogue.slots.items()}
    return replace(dialogue, slots={name: replace(slot, masks=masks[name]) for name, slot in dialogue.slots.items()})


def pack_state(state: CallState) -> Any:
    """The state as plain data, ready for JSON."""
    return msgspec.to_builtins(state)


def unpack_state(packed: Any) -> CallState:
    """The reverse of `pack_state`. Raises `InputError`."""
    try:
        return msgspec.convert(packed, CallState)
    except msgspec.ValidationError as error:
        raise InputError("bad_state", f"the call's state is damaged: {error}") from None


def resume_call(state: CallState | None, turn: int, time: float | None) -> tuple[DialogueState, int] | InputError:
    """The dialogue that a turn builds on and the number of its call's first turn, or why the turn is late.

    A turn from the middle of an ended call is a resend. Starting a call with it would decide it without its history.
    """
    if state is None or (time is not None and state.time is not None and time - state.time > IDLE_SECONDS):
        return NEW_CALL, turn
    if turn == state.turn:
        return state.before, state.first
    if state.ended and not state.first < turn < state.turn:
        return NEW_CALL, turn
    if turn > state.turn:
        return state.after, state.first
    return InputError("late", f"turn {turn} came after turn {state.turn}{', which ended the call' * state.ended}")


state_to_bytes = msgspec.msgpack.Encoder().encode
state_from_bytes = msgspec.msgpack.Decoder(CallState).decode


class RecentCalls(MutableMapping[str, CallState]):
    """The states of a log's calls. A call is forgotten once it is behind a million newer ones.

    All but the latest are kept as bytes, which take far less room.
    """

    def __init__(self) -> None:
        self._latest: OrderedDict[str, CallState] = OrderedDict()
        self._packed: OrderedDict[str, bytes] = OrderedDict()

    def __getitem__(self, call_id: str) -> CallState:
        return self._latest.get(call_id) or state_from_bytes(self._packed[call_id])

    def __setitem__(self, call_id: str, state: CallState) -> None:
        self._packed.pop(call_id, None)
        self._latest[call_id] = state
        self._latest.move_to_end(call_id)
        if len(self._latest) > _MOST_UNPACKED_CALLS:
            idlest, state = self._latest.popitem(last=False)
            self._packed[idlest] = state_to_bytes(state)
            if len(self) > MOST_OFFLINE_CALLS:
                self._packed.popitem(last=False)

    def __delitem__(self, call_id: str) -> None:
        del (self._latest if call_id in self._latest else self._packed)[call_id]

    def __iter__(self) -> Iterator[str]:
        return chain(self._packed, self._latest)

    def __len__(self) -> int:
        return len(self._latest) + len(self._packed)
