"""The errors that sayagain raises on purpose. Their messages are written for users."""


class SayagainError(Exception):
    """Something that the user can put right; the message says what."""


class InputError(SayagainError):
    """One piece of input is refused, and the rest can still be processed.

    `cause` is a short fixed name, fit for a metric label: `bad_json`, `bad_turn`, `bad_graph`, `bad_result`,
    `too_large`, `late` and the like. The message never quotes what a caller said.
    """

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(cause, message)
        self.cause = cause
        self.message = message

    def __str__(self) -> str:
        return f"{self.cause}: {self.message}"


class DomainError(SayagainError):
    """A domain file cannot be used."""


class BundleError(SayagainError):
    """A bundle is missing, damaged or of a newer format."""
