"""English words that are no names, and pairs of them that people say and a line may end on.

tools/english_suggestions.py derives the list, and NOTICE credits its sources.
"""

import lzma
from collections.abc import Iterator, Mapping
from pathlib import Path

LISTED = Path(__file__).with_name("english.tsv.xz")  # a text and its Zipf value on each line


def english_words() -> dict[str, float]:
    return {text: zipf for text, zipf in _listed() if " " not in text}


def english_phrases(words: Mapping[str, float]) -> dict[str, float]:
    phrases = ((text, zipf) for text, zipf in _listed() if " " in text)
    return {text: zipf for text, zipf in phrases if all(word in words for word in text.split())}


def _listed() -> Iterator[tuple[str, float]]:
    for line in lzma.decompress(LISTED.read_bytes()).decode().splitlines():
        text, zipf = line.split("\t")
        yield text, float(zipf)
