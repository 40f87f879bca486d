"""Build the lexicons that ship, from each language's rules and word lists.

Usage: build_lexicons.py [CODE...]

Run it after a change to how a language pronounces or classes its words. It takes some seconds a
language, and leaves a file alone if nothing in it would change.
"""

import sys
from importlib import import_module
from pathlib import Path

from versemill.common.lyrics import languages
from versemill.common.lyrics.languages.assembly import vocabulary
from versemill.common.lyrics.languages.english import dictionary
from versemill.common.lyrics.languages.lexicon.file_format import GUESSES, NAME, columns_of
from versemill.common.lyrics.languages.lexicon.packed_arrays import Arrays, holds, write_arrays
from versemill.common.lyrics.languages.registry import LANGUAGES


def built(code: str) -> dict[Path, Arrays]:
    """The language's files, and what each should hold."""
    package = import_module(f"{languages.__name__}.{LANGUAGES[code].name.lower()}")
    file = Path(package.__file__).with_name(NAME)
    if code != "en":
        words = vocabulary.listed_words(code, package.PHONEMES, package.VOCABULARY)
        return {file: columns_of(words)}
    words = dictionary.listed_words()
    guesses = dictionary.guessed_words(words)
    return {file: columns_of(words), file.with_name(GUESSES): columns_of(guesses)}


if __name__ == "__main__":
    for code in sys.argv[1:] or LANGUAGES:
        for file, arrays in built(code).items():
            if not holds(file, arrays):
                write_arrays(file, arrays)
                print("wrote", file)
