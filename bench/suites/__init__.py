"""One module a suite: a docstring that says what it shows, and `run(bench: Bench) -> None`."""
