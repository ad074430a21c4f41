"""Counting a party: "me and my wife", "three adults and four kids"."""

from sayagain.values.base import NONE, Rivals
from sayagain.values.rules import Match

_SUMMED = 0.6  # That "five people and two kids" are seven, and "two adults and I ..." three.


def party_size(party: Match) -> Rivals:
    """The sum of the members. It is no value where one of them, such as "my kids", has no count."""
    members = [member.slots for member in party.inner]
    is_clause = "speaker" in members[-1] and not any("own" in member for member in members)
    if is_clause and "total" in members[0]:
        return []  # "two people and I need a window"
    if any("uncounted" in member for member in members):
        return NONE
    sizes = [int(member.get("count", 1)) * int(member["each"]) for member in members]
    if "host" in members[-1]:  # "Three with me" are three guests, or a party of four.
        return [(str(sum(sizes)), _SUMMED), (str(sum(sizes[:-1])), 1 - _SUMMED)]
    if "total" in members[0] and len(members) > 1 and "count" in members[1]:
        if sizes[0] == sum(sizes[1:]) and len(members) > 2:  # "four people, three adults and a baby"
            return [(str(sizes[0]), 1)]
        return [(str(sum(sizes)), _SUMMED), (str(sizes[0]), 1 - _SUMMED)]
    return [(str(sum(sizes)), _SUMMED), (None, 1 - _SUMMED)] if is_clause else [(str(sum(sizes)), 1)]
