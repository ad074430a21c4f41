import pytest
from click.testing import CliRunner

import sayagain
from builders import travel_log, turn
from sayagain.intake import dump_turn
from sayagain_streams.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "domain.yaml").write_text("name: trips\nconcepts: {city: {values: [oslo]}}")
    return lambda arguments, **environment: CliRunner().invoke(main, ["train", *arguments.split()], env=environment)


def test_a_domain_alone_gives_a_bundle_and_says_that_it_is_uncalibrated(run):
    result = run("--domain domain.yaml", SAYAGAIN_OUT="bundle")
    assert (result.exit_code, result.stdout) == (0, f"{sayagain.load('bundle').name} written to bundle\n")
    assert "Not calibrated" in result.stderr


def test_bad_turns_are_reported_and_the_rest_are_learned(run, tmp_path):
    cycle = turn(call="loop", graph={"times": [0, 1], "arcs": [[0, 1, "a", 0, 0], [1, 0, "b", 0, 0]]})
    (tmp_path / "log.jsonl").write_bytes(b"\n".join([b"{", *map(dump_turn, [cycle, *travel_log(40)])]))
    result = run("--data log.jsonl --out trips")
    assert result.exit_code == 1
    assert "log.jsonl:1: bad_json" in result.stderr
    assert "call loop, turn 0: bad_graph" in result.stderr
    assert "text 40, concepts 40" in result.stderr
    assert sayagain.load("trips").name.startswith("trips-")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--out bundle", "give --domain, --data or both"),
        ("--domain domain.yaml --out .", "left alone"),
        ("--data domain.yaml --out bundle", "no turn could be read"),
        ("--domain domain.yaml --encoder some/name --out bundle", "--encoder is for topics"),
    ],
)
def test_what_cannot_run_ends_with_status_2_and_writes_nothing(run, tmp_path, arguments, message):
    result = run(arguments)
    assert result.exit_code == 2
    assert message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["domain.yaml"]
