"""Which lemma a word is a form of, and how common that lemma is, by `simplemma` and `wordfreq`.

A dictionary of `simplemma` takes seconds to load and hundreds of megabytes to hold. So each
machine turns it into two arrays once, and from then on memory-maps those.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....runtime.arrays import Array
from ....runtime.cache import built_once, digest_files, digest_versions
from ....runtime.kernel import Ints
from . import frequency_lists
from .frequency_lists import checksums, frequencies, has_list, in_ascii, list_code
from .lexicon import COMMONEST

UNKNOWN, NAME = -1, -2  # in the place of a rank
_DICTIONARY_OF = {"fil": "tl", "sh": "hbs"}  # where the two libraries' codes differ
CAPITALISES_NOUNS = {"de"}
_DROPS_G = {"en"}
_SHORTEST_STEM = 4  # letters; the `mon` of `c'mon` is no word
_AT_ONCE = 100_000  # forms


class Lemmas(NamedTuple):
    """A word is found by its checksum, so up to one unknown word in 1,000 passes for a form."""

    forms: Array  # sorted checksums
    form_ranks: Ints

    def ranks(self, words: Sequence[str]) -> Ints:
        """Each word's lemma, as its place by frequency from 0; or `NAME`, or `UNKNOWN`."""
        ranks = self._find(words)
        # In `l'amour` and `raven's`, the longest part is the word.
        unknown = np.flatnonzero(ranks == UNKNOWN).tolist()
        stems = {at: max(words[at].split("'"), key=len) for at in unknown if "'" in words[at]}
        stems = {at: stem for at, stem in stems.items() if len(stem) >= _SHORTEST_STEM}
        ranks[list(stems)] = self._find(list(stems.values()))
        return ranks

    def _find(self, words: Sequence[str]) -> Ints:
        keys = _keys(words)
        order, places = keys.argsort(), np.empty(len(keys), int)
        places[order] = self.forms.searchsorted(keys[order]) % len(self.forms)  # Fewer cache misses
        return np.where(self.forms[places] == keys, self.form_ranks[places], UNKNOWN)


@cache
def lemmas_of(language: str) -> Lemmas | None:
    """None if `wordfreq` has no list for the language."""
    if not has_list(language):
        return None
    code = list_code(language)

    def write(folder: Path) -> None:
        for name, array in _built(code)._asdict().items():
            np.save(folder / name, array)

    folder = built_once(f"lemmas-{code}-{lemmas_version()}", write)
    return Lemmas(*(np.asarray(np.load(folder / f"{x}.npy", "r")) for x in Lemmas._fields))


def lemmas_version() -> str:
    source = digest_files([Path(__file__), Path(frequency_lists.__file__)])
    return f"{source}-{digest_versions('simplemma', 'wordfreq')}"


def folded(words: Iterable[str]) -> list[str]:
    """Case is folded as in `wordfreq`'s lists. Most Russian writers leave the dots off ё."""
    text = "\0".join(words := list(words)).casefold().replace("ё", "е")
    return text.split("\0")[: len(words)]


def _keys(words: Iterable[str]) -> Array:
    return checksums(folded(words))


def _dictionary(code: str) -> Mapping[str, str]:
    """Each form's lemma. Empty if `simplemma` lacks the language."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory(0).get_dictionary(_DICTIONARY_OF.get(code, code))
    except ValueError:
        return {}


def _entries(code: str, listed: Iterable[str]) -> Iterator[tuple[Array, ...]]:
    """In batches: the keys of forms, those of their lemmas, which are names, and which yield.

    Without a dictionary, each listed word is a lemma of its own.
    """
    # Where all nouns have capitals, the names are those that English knows as names.
    names = set(_dictionary("en").values()) if code in CAPITALISES_NOUNS else None
    rest = iter((_dictionary(code) or {word: word for word in listed}).items())
    while some := dict(islice(rest, _AT_ONCE)):
        forms, lemmas = list(some), list(some.values())
        yields = [form[0].isupper() for form in forms]
        for form in [form for form in forms if form.endswith("ing")] if code in _DROPS_G else ():
            forms.append(form[:-1])
            lemmas.append(some[form])
            yields.append(True)
        is_name = [one[0].isupper() and (names is None or one in names) for one in lemmas]
        yield _keys(forms), _keys(lemmas), np.array(is_name), np.array(yields)


def _built(code: str) -> Lemmas:
    """A lemma is as frequent as its forms together."""
    zipf = frequencies(code, "small")
    keys, lemmas, is_name, yields = map(np.concatenate, zip(*_entries(code, zipf), strict=True))
    # Of the entries for one spelling, the one that is written just so is kept: `rose`, not `Rose`.
    order = np.lexsort((yields, keys))
    kept = order[np.unique(keys[order], return_index=True)[1]]
    distinct, numbers = np.unique(lemmas[kept], return_inverse=True)
    table = Lemmas(keys[kept], numbers)

    # A listed word that the dictionary lacks still takes up a place among the commonest.
    listed = table._find(list(zipf))
    listed = np.where(listed == UNKNOWN, len(distinct) + np.arange(len(listed)), listed)
    uses = np.bincount(listed, 10 ** np.array(list(zipf.values())), minlength=len(distinct))
    rank_of = np.argsort(np.argsort(-uses, kind="stable")).astype(np.int32)
    ranks = np.where(is_name[kept], NAME, rank_of[numbers])

    # A rare form is more likely a common one without its accents: Turkish `ask` for `aşk`.
    common = {
        word: rank for word, rank in zip(zipf, rank_of[listed], strict=True) if rank < COMMONEST
    }
    bare = _keys(map(in_ascii, common))
    places = np.searchsorted(table.forms, bare) % len(ranks)
    is_mistaken = (table.forms[places] == bare) & (ranks[places] >= COMMONEST)
    ranks[places[is_mistaken]] = np.array(list(common.values()))[is_mistaken]
    return Lemmas(table.forms, ranks)
