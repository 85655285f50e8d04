"""Each way of installing, used from outside the checkout. Those from git take its last commit."""

import json
import os
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"
EXAMPLE = ROOT / "examples/cmake"
SOLVE_IN_PYTHON = "import enprise; print(enprise.cover(size=8, pieces='Q').value, enprise.__file__)"
# Where the route is tested rather than the compiler, the quickest build will do.
QUICKLY = ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=-O0", "-DCMAKE_UNITY_BUILD=ON"]


def run(*command, cwd="/", **environment):
    environment = {**os.environ, **{name: str(value) for name, value in environment.items()}}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_command_works(prefix):
    program = prefix / "bin/enprise"
    assert run(program, "cover", "--size", "8", "--with", "Q", "-q") == "5\n"
    with subprocess.Popen([program, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            address = server.stdout.readline().decode().strip()
            body = json.dumps({"question": "cover", "size": "8", "with": "Q"}).encode()
            headers = {"Content-Type": "application/json"}
            lines = opener.open(urllib.request.Request(address + "api/solve", body, headers))
            assert json.loads(lines.readlines()[-1])["result"]["value"] == 5
        finally:
            server.terminate()


def assert_example_works(folder, *flags):
    run("cmake", "-S", EXAMPLE, "-B", folder, "-G", "Ninja", *flags)
    run("cmake", "--build", folder)
    assert run(folder / "queens") == "5 queens, in 4860 ways\n"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Moved after installing, to a name with a space, since nothing may depend on where it is."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "second place")


def test_the_installed_command_and_server_work(prefix):
    assert_command_works(prefix)


def test_find_package(prefix, tmp_path):
    assert_example_works(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")


def test_the_manual_shows_the_example_as_it_is():
    assert (EXAMPLE / "queens.cpp").read_text() in (ROOT / "docs/install.md").read_text()


def test_the_man_page_names_every_flag(prefix):
    page = prefix / "share/man/man1/enprise.1"
    checked = subprocess.run(["groff", "-man", "-ww", "-z", page], capture_output=True)
    assert (checked.returncode, checked.stderr) == (0, b"")
    text = run("man", "-l", page, LC_ALL="C", MANWIDTH=200)
    for command in (["cover"], ["check"], ["serve"], ["judge", "stress"]):
        assert " ".join(["enprise", *command]) in text
        words = run(prefix / "bin/enprise", *command, "--help").split()
        flags = {word.strip(",.:;'") for word in words if word.startswith("--")}
        assert [flag for flag in flags if flag not in text] == []


def bash_offers(prefix, line, cwd):
    script = 'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _enprise\n'
    script += 'echo "${COMPREPLY[@]}"'
    completion = prefix / "share/bash-completion/completions/enprise"
    return run("bash", "-c", script, "-", completion, *line.split(" "), cwd=cwd).split()


def fish_offers(prefix, line, cwd):
    completion = prefix / "share/fish/vendor_completions.d/enprise.fish"
    script = "source $argv[1]; complete -C $argv[2]"
    offers = run("fish", "--no-config", "-c", script, completion, line, cwd=cwd)
    return [offer.split("\t")[0] for offer in offers.splitlines()]


def zsh_offers(prefix, line, cwd):
    """Zsh completes only on a terminal, so this types the line, a Tab and Enter into one."""
    script = """
        zmodload zsh/zpty; zpty shell zsh -fi
        zpty -w shell "fpath+=(${(q)1}); autoload compinit; compinit -Du"
        zpty -w shell 'enprise() { print -r "GOT""=$@[-1]=END" }; print SET"UP"'
        zpty -r shell seen '*SETUP*'
        zpty -w shell "$2"$'\\t'
        zpty -r shell seen '*GOT=*=END*'; print -r -- ${${seen##*GOT=}%%=END*}; zpty -d shell
    """
    folder = prefix / "share/zsh/site-functions"
    return run("timeout", "60", "zsh", "-fc", script, "-", folder, line, cwd=cwd).split()


@pytest.mark.parametrize("offers", [bash_offers, fish_offers, zsh_offers])
@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("enprise cov", "cover"),
        ("enprise cover --dist", "--distinct"),
        ("enprise cover --format sv", "svg"),
        ("enprise cover --size 8 --with kni", "knight"),
        ("enprise cover --with Q boa", "board.txt"),
        ("enprise cover --weights boa", "board.txt"),
        ("enprise check pea", "peace"),
        ("enprise judge str", "stress"),
    ],
)
def test_completion(prefix, tmp_path, offers, line, word):
    (tmp_path / "board.txt").touch()
    assert offers(prefix, line, tmp_path) == [word]


def test_the_deb(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    (package,) = tmp_path.glob("enprise_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends")
    assert all(library in depends for library in ("libc6", "libcpp-httplib"))
    assert "-dev" not in depends
    assert "Inst enprise" in run("apt-get", "--simulate", "--reinstall", "install", package)
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    assert_command_works(tmp_path / "root/usr")


@pytest.mark.slow
def test_fetch_content(tmp_path):
    assert_example_works(tmp_path, f"-DENPRISE_GIT=file://{ROOT}", *QUICKLY)


@pytest.fixture(scope="module")
def builder():
    """A Python that has the build backend, so that pip needs no network."""
    run(ROOT / "scripts/need-tools", "python")
    return BUILD / "tools/bin/python"


def assert_package_works(python, folder):
    value, file = run(python, "-c", SOLVE_IN_PYTHON, PYTHONPATH=folder).split()
    assert (value, Path(file)) == ("5", folder / "enprise/__init__.py")
    assert {path.name.split("-")[0] for path in folder.iterdir()} == {"enprise"}
    assert (folder / "enprise/py.typed").exists()


@pytest.mark.slow
def test_a_wheel(builder, tmp_path):
    run(builder, "-m", "pip", "wheel", "--no-build-isolation", "-w", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("enprise-*.whl")
    run(builder, "-m", "pip", "install", "--no-index", "--target", tmp_path / "site", wheel)
    assert_package_works(sys.executable, tmp_path / "site")


@pytest.mark.slow
def test_pip_install_from_git(builder, tmp_path):
    install = [builder, "-m", "pip", "install", "--no-build-isolation", "--target", tmp_path]
    run(*install, f"git+file://{ROOT}", SKBUILD_CMAKE_ARGS=";".join(QUICKLY))
    assert_package_works(builder, tmp_path)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("micromamba"), reason="needs micromamba")
def test_the_conda_environment(tmp_path):
    conda, build = tmp_path / "conda", tmp_path / "build"
    run("micromamba", "create", "-y", "-q", "-p", conda, "-f", ROOT / "environment.yml")
    inside = ["micromamba", "run", "-p", conda]
    configure = ["cmake", "-S", ROOT, "-B", build, "-G", "Ninja", "-DENPRISE_PYTHON=ON"]
    run(*inside, *configure, f"-DCMAKE_INSTALL_PREFIX={conda}", *QUICKLY)
    run(*inside, "cmake", "--build", build, "--target", "install")
    assert_command_works(conda)
    assert run(*inside, "python", "-c", SOLVE_IN_PYTHON, PYTHONPATH=build / "python")[:2] == "5 "
