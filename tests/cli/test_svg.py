"""--format svg, as the command offers it. tests/picture covers the drawing itself."""

import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

MANUAL = Path(__file__).parents[2] / "docs/pictures.md"
COMMANDS = [line for line in MANUAL.read_text().splitlines() if line.startswith("    enprise ")]


def uses(svg, mark):
    ElementTree.fromstring(svg)
    return svg.count(f'href="#enprise-{mark}"')


@pytest.mark.parametrize("line", COMMANDS)
def test_the_manuals_commands_draw_new_pieces(enprise, tmp_path, line):
    words = shlex.split(line)[1:]
    assert enprise("", *words, cwd=tmp_path).returncode == 0
    assert uses((tmp_path / words[-1]).read_text(), "new") > 0


def test_a_sheet_holds_each_placement_once(enprise):
    line = "place --size 6 --with 6Q --all --format svg"
    assert uses(enprise(line).stdout, "white-queen") == 4 * 6
    assert uses(enprise(line + " --limit 3").stdout, "white-queen") == 3 * 6


@pytest.mark.parametrize(
    ("line", "code", "queens", "words"),
    [
        ("place --size 3 --with 3Q", 1, 0, "cannot"),
        ("place --size 3 --with 3Q --all", 1, 0, "cannot"),
        ("cover --size 40 --with Q --time-limit 0", 3, 0, "Stopped"),
        ("check place --size 3 --with 2Q --placement Qa1,Qa2", 1, 2, "not valid"),
    ],
)
def test_what_is_not_an_answer_is_drawn_and_said(enprise, line, code, queens, words):
    done = enprise(line + " --format svg")
    assert (done.returncode, uses(done.stdout, "white-queen")) == (code, queens)
    assert words in done.stderr


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("--size 4 --heat-map", "needs --format svg"),
        ("--size 2..4 --format svg", "one board"),
        ("--size 2000 --format svg", "at most 1000000 squares"),
        ("--size 50 --format svg --all", "--limit"),
    ],
)
def test_what_cannot_be_drawn_leaves_no_output(enprise, more, words):
    done = enprise("pack --with R " + more)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
