"""Fuzz the readers and the intake of turns with atheris (`pip install atheris`).

Usage: python ops/fuzz/readers.py -max_total_time=60 [other libFuzzer flags]

An input's first byte picks the format. Keep whatever it finds as a test that calls `check_any_input`.
"""

import json
import logging
import sys
import tempfile
from pathlib import Path
from random import Random

import atheris

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

with atheris.instrument_imports(include=["sayagain"]):
    from reader_checks import check_any_input
    from sayagain.formats import BUILT_IN, find_format

    for name in BUILT_IN:
        find_format(name)

from recognisers import VARIANTS, Speech, as_text, format_of

TARGETS = [*BUILT_IN, None]  # None reads turns.
ODD_VALUES = [None, True, 0, -1, 1.5, 1e30, -1e30, 1e300, 2**63, "", " ", "nan", "1", "s", [], {}, [[]], [{}], [None]]


def mutate(data: bytes, max_size: int, seed: int) -> bytes:
    """Changes to bytes seldom leave JSON whole, so half of the time change one of its values instead."""
    random = Random(seed)
    try:
        value = json.loads(data[1:])
    except (ValueError, RecursionError):
        value = None
    if seed % 2 or not value or not isinstance(value, dict | list):
        return atheris.Mutate(data, max_size)
    holder = value
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not holder[key] or not isinstance(holder[key], dict | list) or random.random() < 0.2:
            break
        holder = holder[key]
    if random.random() < 0.3:
        del holder[key]
    else:
        holder[key] = [holder[key]] * 2 if random.random() < 0.1 else random.choice(ODD_VALUES)
    return (data[:1] + json.dumps(value).encode())[:max_size]


def check(data: bytes) -> None:
    if data:
        check_any_input(TARGETS[data[0] % len(TARGETS)], data[1:])


def main() -> None:
    logging.disable()
    with tempfile.TemporaryDirectory() as seeds:
        for write in VARIANTS:
            message, name = write(Speech(("pay it", "play"))), format_of(write)
            turn = {"call_id": "c", "turn": 0, "time": "2027-01-01T09:00Z", "format": name, "result": [message]}
            Path(seeds, write.__name__).write_bytes(bytes([TARGETS.index(name)]) + as_text(message).encode())
            Path(seeds, f"{write.__name__}-turn").write_bytes(bytes([TARGETS.index(None)]) + as_text(turn).encode())
        atheris.Setup([sys.argv[0], "-timeout=5", *sys.argv[1:], seeds], check, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
