"""Checkpoints, shards and merge, as processes."""

import json
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "stored"
QUEENS = "place --size 9 --with nQ --count"
TABLE = "cover --size 6x60 --with K --count --any-size -q"
NODES = "pack --size 13 --wrap torus --define Z=NWF --with Z --put xa1,xc2,xh9 -q"
KINGS = "pack --size 24 --with K --count --any-size -q"


def units_left(checkpoint):
    stored = json.loads(checkpoint.read_text())
    stage = stored["count"] or stored["search"]
    return sum("done" not in unit for unit in stage["units"]) if stage else None


def wait_until(condition, process):
    while process.poll() is None and not condition():
        time.sleep(0.005)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("place --size 19 --with nQ --count", "4968057848"),  # OEIS A000170
        ("peace --size 13 --with Q", "24"),  # OEIS A250000
    ],
)
def test_twenty_kills_lose_nothing(program, enprise, tmp_path, line, answer):
    checkpoint = tmp_path / "run.json"
    line += f" -q --checkpoint {checkpoint}"
    moments = random.Random(1)
    kills = []
    while len(kills) < 20:
        process = subprocess.Popen([program, *line.split(), "--threads=1"], stdout=subprocess.PIPE)
        try:
            process.wait(moments.uniform(0, 0.7))
        except subprocess.TimeoutExpired:
            process.kill()
        if process.wait() == 0:
            # A fast machine got to the end; the kills go on with a new run.
            assert process.stdout.read().decode().strip() == answer
            checkpoint.unlink()
        else:
            assert process.returncode == -signal.SIGKILL
            kills.append(units_left(checkpoint) if checkpoint.exists() else None)
    assert enprise(line).stdout.strip() == answer
    assert len(set(kills) - {None}) > 3, "the runs got nowhere between kills"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_the_finished_units(program, tmp_path, stop):
    checkpoint = tmp_path / "run.json"
    line = f"peace --size 15 --with Q -q --checkpoint {checkpoint}"
    left = []
    for _ in range(2):
        process = subprocess.Popen([program, *line.split()], stdout=subprocess.PIPE)
        wait_until(
            lambda: checkpoint.exists() and units_left(checkpoint) not in [None, *left], process
        )
        process.send_signal(stop)
        assert (process.wait(), process.stdout.read()) == (128 + stop, b"")
        left.append(units_left(checkpoint))
    assert left[1] < left[0]


def stop_midway(enprise, line, has_progress):
    """Stops a run ever later, until it has left something."""
    for tries in range(20):
        assert enprise(f"{line} --threads 1 --time-limit {0.02 * 1.3**tries}").returncode == 3
        if has_progress():
            return
    pytest.fail("nothing was kept")


def test_a_sweep_goes_on_from_its_table(enprise, tmp_path):
    checkpoint, table = tmp_path / "run.json", tmp_path / "run.json.table"
    line = f"{KINGS} --checkpoint {checkpoint}"
    stop_midway(enprise, line, table.exists)
    whole = table.read_bytes()
    for spoilt, complaint in {
        whole[:-8]: "its length is wrong",
        whole[:-1] + bytes([whole[-1] ^ 1]): "checksum",
        whole.replace(b'"factor":"1"', b'"factor":"2"'): "checksum",
        b"notes": "not a table",
    }.items():
        table.write_bytes(spoilt)
        run = enprise(line)
        assert (run.returncode, run.stdout, table.read_bytes()) == (2, "", spoilt)
        assert complaint in run.stderr
    table.write_bytes(whole)
    checkpoint.unlink()
    assert "the table of another problem" in enprise(line + " --put xa1").stderr
    (tmp_path / "run.json.table.partial-0123abcd").write_text("left by a kill")
    run = enprise(line + " --verbose")
    assert "goes on from" in run.stderr
    assert (run.stdout, list(tmp_path.iterdir())) == (enprise(KINGS).stdout, [checkpoint])


def has_track(checkpoint, engine):
    units = (json.loads(checkpoint.read_text())["search"] or {}).get("units", [])
    return any(engine in unit.get("tracks", {}) for unit in units)


@pytest.mark.parametrize(
    ("line", "engine"),
    [
        ("cover --size 11 --wrap torus --with N -q --engine branch", "branch"),
        ("cover --size 16 --with N -q --engine frontier", "the sweep"),
        ("pack --size 9 --with cannon -q", "sat"),
        ("cover --size 9 --with B,R --total -q --engine search", "search"),
    ],
)
def test_an_optimisation_goes_on_from_what_its_engine_left(enprise, tmp_path, line, engine):
    checkpoint, table = tmp_path / "run.json", tmp_path / "run.json.table"
    saved = f"{line} --checkpoint {checkpoint}"
    stop_midway(enprise, saved, lambda: table.exists() or has_track(checkpoint, engine))
    run = enprise(saved + " --verbose")
    assert f"{engine} goes on from" in run.stderr
    assert (run.stdout, list(tmp_path.iterdir())) == (enprise(line).stdout, [checkpoint])


@pytest.mark.parametrize(
    ("line", "spoil", "complaint"),
    [
        ("place --size 10 --with nQ --count", str, "another problem"),
        (QUEENS + " --put xa1", str, "with other squares or rules"),
        (QUEENS + " --distinct", str, "another run of this problem (--count, no shards)"),
        (QUEENS, lambda text: text[: len(text) // 2], "damaged"),
        (QUEENS, lambda text: text.replace('"total":"', '"total":"1', 1), "checksum"),
        (QUEENS, lambda text: text.replace('"format":1', '"format":3'), "later release"),
        (QUEENS, lambda text: "", "empty"),
        (QUEENS, lambda text: "{}", "not a checkpoint"),
        (QUEENS, lambda text: '{"a":' + "[" * 10**5 + "]" * 10**5 + "}", "not a checkpoint"),
    ],
)
def test_a_wrong_checkpoint_is_left_alone(enprise, tmp_path, line, spoil, complaint):
    checkpoint = tmp_path / "run.json"
    assert enprise(QUEENS + " -q --checkpoint", checkpoint).stdout == "352\n"
    text = spoil(checkpoint.read_text())
    checkpoint.write_text(text)
    run = enprise(line + " --checkpoint", checkpoint)
    assert (run.returncode, run.stdout, checkpoint.read_text()) == (2, "", text)
    assert complaint in run.stderr


def test_merge_names_what_is_wrong(enprise, tmp_path):
    shards = {"a": "1/3", "b": "2/3", "c": "3/3", "of4": "3/4", "other": "3/3 --put xa1"}
    shards |= {"mod": "3/3 --mod 7", "late": "3/3 --time-limit 0"}
    for name, shard in shards.items():
        (tmp_path / name).write_text(enprise(f"{QUEENS} --shard {shard}").stdout)
    (tmp_path / "whole").write_text(enprise(f"{QUEENS} --format json").stdout)
    part = json.loads((tmp_path / "a").read_text())
    assert (part["status"], part["value"], part["count"]) == ("partial", None, None)
    assert enprise("merge c a b -q", cwd=tmp_path).stdout == "352\n"
    together = "".join((tmp_path / name).read_text() for name in "abc")
    assert enprise("merge - -q", stdin=together).stdout == "352\n"
    for names, complaint in {
        "a c": "missing: shard 2/3",
        "a b c b": "shard 2/3 is repeated, in b and b",
        "of4 a b": "of4 does not belong",
        "a b other": "other does not belong with b: it is of another problem",
        "a b mod": "it has --count --mod 7, not --count",
        "a b late": "late stopped before its end",
        "whole": "whole is not a part",
    }.items():
        run = enprise(f"merge {names}", cwd=tmp_path)
        assert (run.returncode, run.stdout) == (2, "")
        assert complaint in run.stderr


def test_merge_draws_a_picture(enprise):
    parts = "".join(enprise(f"cover --size 5 --with Q --shard {i}/2").stdout for i in (1, 2))
    picture = enprise("merge - --format svg", stdin=parts).stdout
    assert picture.startswith("<svg")
    assert picture.count('href="#enprise-white-queen"') == 3


def test_a_start_is_checked(enprise, tmp_path):
    line = "peace --size 6 --with Q --format json"
    start = tmp_path / "start.json"
    result = json.loads(enprise(line).stdout)
    start.write_text(json.dumps(result, indent=2))
    assert json.loads(enprise(line + " --time-limit 0 --start-from", start).stdout)["value"] == 5
    result["placement"].pop()
    start.write_text(json.dumps(result))
    run = enprise(line + " --shard 1/2 --start-from", start)
    assert run.returncode == 2
    assert "the armies differ" in run.stderr


@pytest.mark.parametrize(
    "more",
    ["--shard 0/2", "--shard 3/2", "--shard 1", "--shard 1/2 -q", "--shard 1/2 --all"]
    + ["--checkpoint no/such/folder", "--checkpoint .", "--checkpoint a --output ./a"],
)
def test_bad_long_runs_are_refused(enprise, tmp_path, more):
    run = enprise(f"{QUEENS} {more}", cwd=tmp_path)
    assert (run.returncode, run.stdout, list(tmp_path.iterdir())) == (2, "", [])


def test_a_forced_engine_is_not_replaced_in_silence(enprise):
    run = enprise("cover --size 7 --with Q --count --engine search --shard 1/2")
    assert (run.returncode, run.stdout) == (2, "")
    assert "the search engine cannot do this problem in units" in run.stderr


def test_stored_files_of_format_1_still_open(enprise, tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    for name, line in {
        "checkpoint-1-table.json": TABLE,
        "checkpoint-1-nodes.json": NODES,
        "checkpoint-1.json": "best --size 4 --with 2N,B --count --distinct -q",
        "checkpoint-1-lines.json": "cover --size 7 --with Q --count -q",
    }.items():
        assert units_left(tmp_path / name) > 0
        run = enprise(line + " --verbose --checkpoint", tmp_path / name)
        assert run.stdout == enprise(line).stdout != ""
        assert ("goes on from" in run.stderr) == (line == TABLE)
    line = "pack --size 4 --put #b2,ra4 --with K,horse --count -q"
    assert enprise("merge -q", STORED / "parts-1.json").stdout == enprise(line).stdout


def test_stored_tracks_and_beams_still_open(enprise, tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    # The beam's count is already done, which must not cost the optimisation its table.
    beam = "pack --size 11 --with N --put xa1 --count --any-size --engine frontier"
    tracks = "cover --size 11 --wrap torus --with N --engine branch"
    for name, line in {"checkpoint-1-beam.json": beam, "checkpoint-1-tracks.json": tracks}.items():
        line += " --format json"
        run = enprise(line + " --verbose --checkpoint", tmp_path / name)
        assert "goes on from" in run.stderr
        resumed, fresh = json.loads(run.stdout), json.loads(enprise(line).stdout)
        assert (resumed["value"], resumed.get("count")) == (fresh["value"], fresh.get("count"))


def test_stored_residues_of_format_2_still_merge(enprise, tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    line = "pack --size 3x60 --with K --count --any-size"
    second = enprise(line + " --shard 2/2 --checkpoint", tmp_path / "checkpoint-2.json").stdout
    merged = enprise("merge -q -", STORED / "part-2.json", stdin=second)
    assert merged.stdout == enprise(line + " -q").stdout != ""
