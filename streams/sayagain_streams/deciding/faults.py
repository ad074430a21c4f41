"""An unexpected exception costs one turn, never the worker."""

import logging
import traceback

from sayagain.errors import InputError

log = logging.getLogger(__name__)


def as_refusal(error: Exception) -> InputError:
    """The error to reject a turn with. A fault of ours is logged without its message, which may quote the caller."""
    if isinstance(error, InputError):
        return error
    name = type(error).__name__
    log.error(
        "a turn is rejected because of %s, raised at\n%s", name, "".join(traceback.format_tb(error.__traceback__))
    )
    return InputError("internal", f"{name} while deciding this turn; the worker's log says where")
