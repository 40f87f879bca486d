"""List the engine's kernels with their types, so that a first run can compile them all at once.

Usage: list_kernels.py [--check]

Run it after adding a kernel or changing what one takes. With --check the list is only compared.
"""

import csv
import sys
from pathlib import Path

import versemill
from versemill.common.runtime.compiler import together
from versemill.common.runtime.kernel import Kernel

ROOT = Path(__file__).resolve().parents[1]
LIST = ROOT / "common" / "lyrics" / together.LIST


def kernels_used() -> list[str]:
    """In the order of their first use, which keeps those that share steps together."""
    lines, load = [], Kernel._load

    def noting(kernel, signature):
        lines.append(together.line_of(kernel, signature))
        return load(kernel, signature)

    Kernel._load, together.compile_listed_with = noting, lambda *_: None
    with (ROOT / "data" / "sample.csv").open(encoding="utf-8", newline="") as file:
        songs = [row["lyrics"] for row in csv.DictReader(file)]
    versemill.score(songs[0], detail=True)
    versemill.rhyme("blorange", "door hinge")
    str(versemill.explain(songs[0]))
    versemill.score(songs, detail=True)
    for language in ("cs", "de", "es", "fr", "ru"):
        words = "глокая куздра" if language == "ru" else "glokaja kuzdra"
        versemill.score(f"{words}\n{words}", detail=True, language=language)
        versemill.rhyme(*words.split(), language=language)
    return [line for line in lines if ".common.lyrics." in line.partition(":")[0]]


if __name__ == "__main__":
    used = kernels_used()
    if sys.argv[1:] != ["--check"]:
        LIST.write_text("".join(f"{line}\n" for line in used))
    elif differing := set(used) ^ set(LIST.read_text().splitlines()):
        sys.exit("\n".join(["Run tools/list_kernels.py. These differ:", *sorted(differing)]))
