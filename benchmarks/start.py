"""The first command on a machine, and a later one, beside those of another installation.

Usage: start.py OTHER   (the path of that installation's `versemill`)

Each command scores the sample on an empty store. The two installations take turns.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import BIN, SAMPLE

COLD_RUNS, WARM_RUNS = 2, 5


def seconds(command: Path, cache: Path, *options: str) -> float:
    # With this checkout on its path, the other installation would run this code.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with tempfile.TemporaryDirectory() as store:
        env |= {"VERSEMILL_CACHE": str(cache), "VERSEMILL_STORE": store, "VERSEMILL_BROKER": ""}
        start = time.perf_counter()
        done = subprocess.run([command, "score", SAMPLE, *options], env=env, capture_output=True)
        taken = time.perf_counter() - start
    assert b"30 rows in, 30 scored" in done.stdout, done.stderr
    return taken


def compared(runs: list[dict[str, float]]) -> dict[str, float]:
    best = {name: min(run[name] for run in runs) for name in runs[0]}
    return best | {"ratio": best["this"] / best["other"]}


def main(commands: dict[str, Path], folder: Path) -> dict[str, dict[str, float]]:
    def take_turns(cache: int, *options: str) -> dict[str, float]:
        return {
            name: seconds(command, folder / f"{name}-{cache}", *options)
            for name, command in commands.items()
        }

    cold = [take_turns(cache, "--detail") for cache in range(COLD_RUNS)]
    take_turns(0)  # An installation may build more for a run without --detail.
    return {"cold": compared(cold), "warm": compared([take_turns(0) for _ in range(WARM_RUNS)])}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        figures = main({"this": BIN / "versemill", "other": Path(sys.argv[1])}, Path(scratch))
    json.dump(figures, sys.stdout, indent=1)
