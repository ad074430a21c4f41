"""A recogniser's output, as text or as parsed JSON, read message by message into pieces."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
import orjson

from sayagain.errors import InputError
from sayagain.formats import find_format
from sayagain.formats.limits import too_large
from sayagain.formats.pieces import Malformed, Piece, Reading
from sayagain.formats.splitting import Splitter

MAX_MESSAGE_CHARACTERS = 64_000_000  # One message can be the transcript of hours of audio.
_PROMPT_CHARACTERS = 100_000  # A shorter JSON message is read as soon as it is whole, before the next one starts.

# Neither can occur inside valid JSON: a line that opens a value straight after one closed, or `}{"key":`.
_BETWEEN_DOCUMENTS = re.compile(r"""[}\]]\s*+(?:(?<=\n)(?=[{\[])|(?=\{\s*"\w+"\s*:))""")
_LINE_THAT_OPENS = re.compile(r"(?<=\n)(?=\{)")

Outcome = list[Piece] | InputError


class MessageReader:
    """Reads text in one format, block by block. Each message gives its line, and its pieces or its refusal."""

    def __init__(self, name: str, reading: Reading) -> None:
        self.format = find_format(name)
        self._name = name
        self._reading = reading
        self._splitter: Splitter | None = None
        self._is_json = False
        self._blank_lines = 0  # Before the first character, which says whether the text is JSON.

    def feed(self, block: str) -> Iterator[tuple[int, Outcome]]:
        """The messages that end in this block."""
        if self._splitter is None:
            first = block.lstrip()[:1]
            if not first:
                self._blank_lines += block.count("\n")
                return
            self._is_json = first in "{[" or self.format.read_text is None
            boundary = _BETWEEN_DOCUMENTS if self._is_json else self.format.boundary
            self._splitter = Splitter(boundary, MAX_MESSAGE_CHARACTERS)
        yield from self._read_all(self._splitter.feed(block))

    def catch_up(self) -> Iterator[tuple[int, Outcome]]:
        """The last message so far if it is plainly whole, so that a live stream need not wait for the next."""
        if self._splitter and self._is_json:
            try:
                orjson.loads(self._splitter.peek(_PROMPT_CHARACTERS))
            except orjson.JSONDecodeError:
                return
            yield from self.finish()

    def finish(self) -> Iterator[tuple[int, Outcome]]:
        """The last message, at the end of the text."""
        if self._splitter:
            yield from self._read_all(self._splitter.finish())

    def read_value(self, value: Any) -> Iterator[Outcome]:
        """The messages in parsed JSON: one, a list of them, or their text as a string."""
        for message in value if type(value) is list and not self.format.reads_lists else (value,):
            if type(message) is str:
                inner = MessageReader(self._name, self._reading)
                text = message.removeprefix("\ufeff").replace("\r\n", "\n")
                for line, outcome in (*inner.feed(text), *inner.finish()):
                    if isinstance(outcome, InputError):
                        outcome = InputError(outcome.cause, f"on line {line} of the result, {outcome.message}")
                    yield outcome
            else:
                yield self._read_json(message)

    def _read_all(self, messages: list[tuple[int, str | None]]) -> Iterator[tuple[int, Outcome]]:
        for line, text in messages:
            line += self._blank_lines
            if text is None:
                yield line, too_large("a message", MAX_MESSAGE_CHARACTERS, "characters")
            elif self._is_json:
                yield from self._read_document(line, text)
            else:
                yield self._read_text(line, text)

    def _read_document(self, line: int, text: str) -> Iterator[tuple[int, Outcome]]:
        try:
            value = orjson.loads(text)
        except orjson.JSONDecodeError as error:
            parts = [text] if text.startswith("[\n") else _LINE_THAT_OPENS.split(text)
            if len(parts) == 1 and "after document" in error.msg and 0 < error.pos < len(text):
                parts = [text[: error.pos], text[error.pos :]] if text[error.pos] not in "{[" else parts
            if len(parts) == 1 or (not text.startswith("{") and not parts[-1].startswith("{")):
                problem = f"{error.msg} at column {error.colno}"
                yield line + text.rstrip().count("\n", 0, error.pos), self._refusal(problem, "bad_json")
                return
        else:
            for message in value if type(value) is list and not self.format.reads_lists else (value,):
                yield line, self._read_json(message)
            return
        for part in parts:  # A message that was cut short, or a stray line, must not take its neighbour with it.
            yield from self._read_document(line, part)
            line += part.count("\n")

    def _read_json(self, message: Any) -> Outcome:
        if self.format.read_json is None:
            return self._refusal("this is JSON")
        try:
            if type(message) is not dict and not (type(message) is list and self.format.reads_lists):
                raise Malformed("a message is not a JSON object")
            return self.format.read_json(message, self._reading)
        except msgspec.ValidationError as error:
            return self._refusal(str(error))
        except Malformed as error:
            return self._refusal(str(error), error.cause)

    def _read_text(self, line: int, text: str) -> tuple[int, Outcome]:
        assert self.format.read_text is not None
        try:
            return line, self.format.read_text(text, self._reading)
        except msgspec.ValidationError as error:
            return line, self._refusal(str(error))
        except UnicodeError:
            return line, self._refusal("the text is not UTF-8")
        except Malformed as error:
            return line + error.line, self._refusal(str(error), error.cause)

    def _refusal(self, problem: str, cause: str = "bad_result") -> InputError:
        if cause in ("bad_result", "bad_json"):
            problem = f"{problem}; format {self._name} expects {self.format.expected}"
        return InputError(cause, problem)
