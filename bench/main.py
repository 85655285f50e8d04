"""Measures enprise beside its peers and prints Markdown tables. Use an otherwise idle machine."""

from __future__ import annotations

import argparse
import importlib
import pkgutil
from pathlib import Path

import suites
from harness import ROOT, Bench


def read_peer(text: str) -> tuple[str, Path]:
    name, equals, path = text.partition("=")
    if not equals or not Path(path).exists():
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=PATH with a path that exists")
    return name, Path(path).resolve()


def main() -> None:
    modules = {
        found.name: importlib.import_module(f"suites.{found.name}")
        for found in pkgutil.iter_modules(suites.__path__)
    }
    summaries = {name: str(module.__doc__).splitlines()[0] for name, module in modules.items()}
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description=__doc__,
        epilog="suites:\n" + "\n".join(f"  {name:10} {line}" for name, line in summaries.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("suites", nargs="+", metavar="SUITE", choices=[*modules, "all"])
    parser.add_argument("--quick", action="store_true", help="small sizes, as a smoke test")
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "enprise")
    parser.add_argument("--peer", type=read_peer, action="append", default=[], metavar="NAME=PATH")
    options = parser.parse_args()
    if not options.program.exists():
        parser.error(f"{options.program} does not exist; scripts/run builds it")
    scratch = ROOT / "build" / "bench"
    scratch.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.program.resolve(), scratch, options.quick, dict(options.peer))
    for name in modules if "all" in options.suites else options.suites:
        print(f"\n## {name}: {summaries[name]}", flush=True)
        modules[name].run(bench)


if __name__ == "__main__":
    main()
