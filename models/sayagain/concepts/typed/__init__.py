"""Typed values: numbers, digits, amounts, dates and times, spoken or written."""

from sayagain.concepts.typed.reader import Reading, ValueReader

__all__ = ["Reading", "ValueReader"]
