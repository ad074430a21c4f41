"""Each archive holds a bundle, a call's state and the decisions that followed, as one format version wrote them.

They are never made again: a change that stops one from opening needs a migration.
"""

import shutil
from pathlib import Path

import orjson
import pytest

import sayagain
from builders import found
from sayagain.bundle import FORMAT
from sayagain.calls import unpack_state
from sayagain.intake import make_turn


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_bundle_carries_on_a_stored_call(version, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name(f"format-{version}.zip"), tmp_path)
    call = orjson.loads((tmp_path / "call.json").read_bytes())
    decider, calls = sayagain.load(tmp_path / "bundle"), {"c": unpack_state(call["state"])}
    for now, then in zip(decider.advance(list(map(make_turn, call["turns"])), calls), call["decisions"], strict=True):
        assert (now["model"], now["verdict"], set(now["state"])) == (then["model"], then["verdict"], set(then["state"]))
        assert found(now) == pytest.approx(found(then), abs=0.01)
