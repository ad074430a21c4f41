"""The context: a call's state as one string, which the client carries from each answer to the next request.

A string survives any client's JSON library, which may reorder keys or respell numbers. The checksum needs no secret,
so any worker can verify it: it catches damage, and the token keeps out strangers.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import blake2b

import orjson

from sayagain.calls import CallState, pack_state, unpack_state
from sayagain.errors import InputError

_CHECK_BYTES = 9


def write_context(call_id: str, state: CallState) -> str:
    payload = orjson.dumps([call_id, pack_state(state)])
    return urlsafe_b64encode(_checksum(payload) + payload).decode()


def read_context(call_id: str, context: object) -> CallState:
    """The state in a context. Raises `InputError` if it is damaged or belongs to another call."""
    try:
        data = urlsafe_b64decode(context) if isinstance(context, str) else b""
        payload = data[_CHECK_BYTES:]
        # Decoding forgives stray characters and spare bits, so the spelling is compared too.
        if urlsafe_b64encode(_checksum(payload) + payload).decode() != context:
            raise ValueError("wrong checksum")
        owner, packed = orjson.loads(payload)
        state = unpack_state(packed)
    except (ValueError, TypeError, InputError):
        raise InputError("bad_context", "the context is damaged: send null, or the last answer's unchanged") from None
    if owner != call_id:
        raise InputError("bad_context", "the context belongs to another call: send null on a call's first turn")
    return state


def _checksum(payload: bytes) -> bytes:
    return blake2b(payload, digest_size=_CHECK_BYTES).digest()
