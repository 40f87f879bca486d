"""Rhymes from the language's own words, and from the phrases that end a catalog's lines."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa

from ...common.lyrics.languages.language import Language
from ...common.lyrics.rhyme.ending_index import EndingIndex, built_in_index, index_of
from ...common.lyrics.rhyme.rhyme_groups import rhyme_groups


@lru_cache(maxsize=1)
def _index(language: Language, phrases: tuple[str, ...] | None) -> tuple[EndingIndex, pa.Array]:
    """A catalog's phrases, the commonest first, follow the words in place of the built-in ones."""
    index = built_in_index(language)
    if phrases is not None:
        own = {phrase: -float(rank) for rank, phrase in enumerate(phrases)}
        words = {text: value for text, value in index.commonness().items() if " " not in text}
        index = index_of(words | own, language)
    return index, pa.array(index.texts.tolist(), pa.binary()).cast(pa.string())


def dictionary_groups(
    words: Sequence[str], phrases: tuple[str, ...] | None, most: int, language: Language
) -> pa.Table:
    index, texts = _index(language, phrases)
    lists = [kind[:most] for kinds in rhyme_groups(words, index, language) for kind in kinds]
    source = np.repeat(np.arange(len(lists)), list(map(len, lists)))
    return pa.table(
        {
            "word": pa.array(words).take(source // 2),
            "rhyme": texts.take(np.concatenate(lists)),
            "kind": pa.array(["perfect", "near"]).take(source % 2),
        }
    )
