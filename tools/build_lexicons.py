"""Build the lexicons that ship, from each language's rules and word lists.

Usage: build_lexicons.py [CODE...]

Run it after a change to how a language pronounces or classes its words. It takes some seconds a
language, and leaves a file alone if nothing in it would change.
"""

import sys
from importlib import import_module
from pathlib import Path

import numpy as np

from versemill.common.lyrics import languages
from versemill.common.lyrics.languages import lexicon_file, vocabulary
from versemill.common.lyrics.languages.english import dictionary
from versemill.common.lyrics.languages.registry import LANGUAGES


def built(code: str) -> tuple[Path, dict[str, np.ndarray]]:
    """The language's folder, and what its file should hold."""
    package = import_module(f"{languages.__name__}.{LANGUAGES[code].name.lower()}")
    if code == "en":
        words = dictionary.listed_words()
    else:
        words = vocabulary.listed_words(code, package.VOCABULARY)
    return Path(package.__file__).parent, lexicon_file.columns_of(words)


def is_current(folder: Path, columns: dict[str, np.ndarray]) -> bool:
    if not (folder / lexicon_file.NAME).exists():
        return False
    shipped = lexicon_file.read_columns(folder)
    return all(np.array_equal(shipped.get(name), array) for name, array in columns.items())


if __name__ == "__main__":
    for code in sys.argv[1:] or LANGUAGES:
        folder, columns = built(code)
        if not (was_current := is_current(folder, columns)):
            lexicon_file.write_columns(folder, columns)
        print(code, "is unchanged" if was_current else "is written")
