import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def program():
    """The binary named by $ENPRISE."""
    return str(Path(os.environ.get("ENPRISE", ROOT / "build/enprise")).resolve())


@pytest.fixture(scope="session")
def enprise(program):
    """Runs it from the project's root on a line of words, then on any more that hold spaces."""

    def run(line, *more, stdin="", **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": ROOT, **options}
        command = [program, *line.split(), *map(str, more)]
        return subprocess.run(command, input=stdin, text=True, timeout=120, check=False, **options)

    return run
