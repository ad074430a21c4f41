import shutil
from pathlib import Path

import orjson
import pytest

import sayagain
from builders import TRAVEL, travel_log
from sayagain.bundle import FORMAT, load_bundle, save_bundle
from sayagain.decide import Decider
from sayagain.training import train


@pytest.fixture(scope="module")
def trained():
    return train(TRAVEL, travel_log(150))


@pytest.fixture
def folder(trained, tmp_path):
    save_bundle(trained, tmp_path / "bundle")
    return tmp_path / "bundle"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_loaded_bundle_decides_as_the_one_saved(trained, tmp_path):
    saved, turns = save_bundle(trained, tmp_path), travel_log(30, seed=1)
    assert sayagain.load(tmp_path).decide_many(turns) == Decider(saved).decide_many(turns)


def test_the_same_data_and_seed_give_the_same_files(folder, tmp_path):
    save_bundle(train(TRAVEL, travel_log(150)), tmp_path / "again")
    assert contents(tmp_path / "again") == contents(folder)
    assert save_bundle(train(TRAVEL, travel_log(150), seed=1), tmp_path / "other").name != load_bundle(folder).name


def test_a_bundle_is_only_json_and_arrays(folder):
    assert {path.suffix for path in folder.iterdir()} == {".json", ".npy"}


@pytest.mark.parametrize("pattern", ["bundle.json", "models-*", "array-*"])
@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(path.read_bytes()[:-9]), Path.unlink])
def test_damage_is_refused_by_name(folder, pattern, damage):
    path = min(folder.glob(pattern))
    damage(path)
    with pytest.raises(sayagain.BundleError, match=rf"{folder}.*{path.name}"):
        load_bundle(folder)


def test_a_newer_format_is_refused(folder):
    (folder / "bundle.json").write_bytes(orjson.dumps({"format": FORMAT + 1}))
    with pytest.raises(sayagain.BundleError, match=f"format {FORMAT + 1}, which is newer"):
        load_bundle(folder)


def test_writing_over_a_bundle_leaves_nothing_of_the_old_one(folder, tmp_path):
    save_bundle(train(TRAVEL), folder)
    save_bundle(train(TRAVEL), tmp_path / "fresh")
    assert contents(folder) == contents(tmp_path / "fresh")


def test_a_write_that_stops_short_leaves_the_old_bundle(folder, monkeypatch):
    old, move = load_bundle(folder).name, Path.replace

    def full_disk(path, target):
        if path.name == "bundle.json":
            raise OSError("no space left")
        return move(path, target)

    monkeypatch.setattr(Path, "replace", full_disk)
    with pytest.raises(OSError, match="no space"):
        save_bundle(train(TRAVEL), folder)
    assert load_bundle(folder).name == old


def test_a_folder_of_other_files_is_left_alone(trained, tmp_path):
    shutil.copy(__file__, tmp_path)
    with pytest.raises(sayagain.BundleError, match="left alone"):
        save_bundle(trained, tmp_path)
