"""Text that arrives in blocks, cut into messages while holding only one of them."""

import re

_OVERLAP = 1024  # How far a boundary may reach back into the block before.


class Splitter:
    """Cuts text wherever a match of `boundary` ends.

    A message comes with the number of its first line, and is None if it has more than `limit` characters.
    Blank messages are skipped.
    """

    def __init__(self, boundary: re.Pattern[str], limit: int) -> None:
        self._boundary = boundary
        self._limit = limit
        self._line = 1
        self._held: list[str] = []  # The unfinished message, but for its tail.
        self._held_size = 0
        self._held_lines = 0
        self._tail = ""
        self._before = ""  # The last characters before the tail, for a boundary that looks behind.

    def feed(self, block: str) -> list[tuple[int, str | None]]:
        """The messages that end in this block."""
        text, start = self._before + self._tail + block, len(self._before)
        messages: list[tuple[int, str | None]] = []
        for match in self._boundary.finditer(text, start):
            message, start = text[start : match.end()], match.end()
            if self._held_size or not 0 < len(message) <= self._limit or message[0].isspace():
                messages += self._take(message)
            else:  # Nearly always.
                messages.append((self._line, message))
                self._line += message.count("\n")
        tail = max(start, len(text) - _OVERLAP)
        self._hold(text[start:tail])
        self._before, self._tail = text[max(tail - 2, 0) : tail], text[tail:]
        return messages

    def finish(self) -> list[tuple[int, str | None]]:
        """End the unfinished message here."""
        tail, self._before, self._tail = self._tail, "", ""
        return self._take(tail)

    def peek(self, limit: int) -> str:
        """The unfinished message, or nothing if it is much longer than `limit`."""
        return "".join([*self._held, self._tail]) if self._held_size <= limit else ""

    def _hold(self, text: str) -> None:
        self._held_size += len(text)
        self._held_lines += text.count("\n")
        if self._held_size > self._limit:
            self._held.clear()
        elif text:
            self._held.append(text)

    def _take(self, text: str) -> list[tuple[int, str | None]]:
        line, size = self._line, self._held_size + len(text)
        self._line += self._held_lines + text.count("\n")
        if self._held_size:
            text = "".join([*self._held, text])
            self._held, self._held_size, self._held_lines = [], 0, 0
        if size > self._limit:
            return [(line, None)]
        message = text.lstrip()
        return [(line + text.count("\n", 0, len(text) - len(message)), message)] if message else []
