"""Songs as sparse vectors of their words, word pairs and runs of characters.

Counting is several times as fast as scikit-learn's `CountVectorizer`: see docs/benchmarks.md.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from ...lyrics.text.tokens.corpus import Corpus
from ...lyrics.text.utf8 import WordList
from ...runtime.arrays import Array

BLOCKS = ("words", "pairs", "characters")
_RUNS = (2, 3, 4, 5)
_LONGEST_WORD = 40


def _runs(word: str) -> list[str]:
    padded = f" {word[:_LONGEST_WORD]} "
    return [padded[at : at + size] for size in _RUNS for at in range(len(padded) - size + 1)]


def _counted(rows: Array, columns: Array, shape: tuple[int, int]) -> sparse.csr_array:
    """A negative column is none. The rows ascend, so nothing is sorted on the way by columns."""
    known = columns >= 0
    places = rows[known].astype(np.int32), columns[known].astype(np.int32)
    return sparse.csc_array((np.ones(known.sum(), np.float32), places), shape).tocsr()


def _song_of_token(corpus: Corpus) -> Array:
    return np.repeat(np.arange(len(corpus.song_tokens) - 1), np.diff(corpus.song_tokens))


def word_counts(corpus: Corpus) -> sparse.csr_array:
    """A row per song, and a column for each of the corpus's own words."""
    shape = len(corpus.song_tokens) - 1, len(corpus.words)
    return _counted(_song_of_token(corpus), corpus.tokens.word, shape)


def with_shared_words(corpora: Iterable[Corpus]) -> Iterator[Corpus]:
    """Batches in which a word keeps one number. Each lists its own words and all earlier ones."""
    numbers, words = dict[str, int](), WordList()
    for corpus in corpora:
        words += [word for word in corpus.words if word not in numbers]
        own = np.array([numbers.setdefault(word, len(numbers)) for word in corpus.words], np.int32)
        tokens = corpus.tokens._replace(word=own[corpus.tokens.word])
        yield corpus._replace(words=words, tokens=tokens)


def _pairs(corpus: Corpus) -> tuple[Array, Array, Array]:
    """The distinct pairs; and for each use of one, its song and which it is."""
    song, word = _song_of_token(corpus), corpus.tokens.word.astype(np.int64)
    within = song[1:] == song[:-1]
    numbered = pa.array((word[:-1] << 32 | word[1:])[within]).dictionary_encode()
    keys, which = np.asarray(numbered.dictionary), np.asarray(numbered.indices)
    return np.c_[keys >> 32, keys & 0xFFFFFFFF], song[1:][within], which


def _songs_by_term(corpora: Iterable[Corpus]) -> tuple[dict[str, int], Array, Array]:
    """How many songs have each word; the pairs, as keys of two word numbers; and their songs."""
    words, songs, keys, uses = list[str](), Counter[int](), [], []
    for corpus in with_shared_words(corpora):
        words, counts = corpus.words, word_counts(corpus)
        used, users = np.unique(counts.indices, return_counts=True)
        songs.update(dict(zip(used.tolist(), users.tolist(), strict=True)))
        pairs, song, which = _pairs(corpus)
        keys.append(pairs[:, 0] << 32 | pairs[:, 1])
        uses.append(np.bincount(_counted(song, which, (counts.shape[0], len(pairs))).indices))
    distinct, which = np.unique(np.concatenate(keys), return_inverse=True)
    by_word = {word: songs[number] for number, word in enumerate(words)}
    return by_word, distinct, np.bincount(which, np.concatenate(uses))


def _commonest(songs: Mapping[str, int], most: int) -> list[str]:
    shared = (term for term, count in songs.items() if count > 1)
    return sorted(sorted(shared, key=lambda term: (-songs[term], term))[:most])


class Terms:
    """`vocabulary` lists each block's terms. A block may be empty."""

    def __init__(self, vocabulary: Mapping[str, Sequence[str]]) -> None:
        self.vocabulary = vocabulary
        self._words = {word: n for n, word in enumerate(vocabulary["words"])}
        runs = {run: n for n, run in enumerate(vocabulary["characters"])}
        self.runs_in = lru_cache(100_000)(lambda word: [runs[r] for r in _runs(word) if r in runs])
        halves = [pair.split(" ") for pair in vocabulary["pairs"]]
        self._halves = {word: n for n, word in enumerate(dict.fromkeys(chain(*halves)))}
        keys = np.array([self._halves[a] << 32 | self._halves[b] for a, b in halves], np.int64)
        self._pair_order = np.r_[np.argsort(keys), -1]
        self._pair_keys = np.r_[np.sort(keys), np.iinfo(np.int64).max]

    @classmethod
    def learn(cls, corpora: Iterable[Corpus], most: int) -> Self:
        """Up to `most` terms a block, of those that at least two songs of the batches have."""
        songs, pairs, shared = _songs_by_term(corpora)
        best = pairs[np.argsort(-shared, kind="stable")[: min(most, int(np.sum(shared > 1)))]]
        words, runs = list(songs), Counter[str]()
        for word, count in songs.items():
            runs.update(dict.fromkeys(_runs(word), count))
        return cls(
            {
                "words": _commonest(songs, most),
                "pairs": sorted(f"{words[key >> 32]} {words[key & 0xFFFFFFFF]}" for key in best),
                "characters": _commonest(runs, most),
            }
        )

    def count(self, corpus: Corpus) -> dict[str, sparse.csr_array]:
        song = _song_of_token(corpus)
        sizes = {
            block: (len(corpus.song_tokens) - 1, len(self.vocabulary[block])) for block in BLOCKS
        }
        words = np.array([self._words.get(word, -1) for word in corpus.words], np.int64)
        halves = np.array([self._halves.get(word, -1) for word in corpus.words], np.int64)
        pairs, pair_song, which = _pairs(corpus)
        keys = halves[pairs[:, 0]] << 32 | halves[pairs[:, 1]]
        found = np.searchsorted(self._pair_keys, keys)
        columns = np.where(self._pair_keys[found] == keys, self._pair_order[found], -1)
        runs = list(map(self.runs_in, corpus.words))
        owners = np.repeat(np.arange(len(runs)), list(map(len, runs)))
        spelling = np.fromiter(chain(*runs), np.int64)
        spelled = _counted(owners, spelling, (len(runs), sizes["characters"][1]))
        return {
            "words": _counted(song, words[corpus.tokens.word], sizes["words"]),
            "pairs": _counted(pair_song, columns[which], sizes["pairs"]),
            "characters": (word_counts(corpus).tocsc() @ spelled).tocsr(),  # It comes out sorted.
        }


def fit_tfidf(counts: sparse.csr_array) -> tuple[sparse.csr_array, NDArray[np.float32]]:
    """TF-IDF vectors with logarithmic counts, and each term's inverse document frequency."""
    from sklearn.feature_extraction.text import TfidfTransformer

    if not counts.shape[1]:
        return counts, np.zeros(0, np.float32)
    tfidf = TfidfTransformer(sublinear_tf=True)
    return sparse.csr_array(tfidf.fit_transform(counts)), tfidf.idf_


def apply_tfidf(counts: sparse.csr_array, idf: Array) -> sparse.csr_array:
    """The same vectors from a stored IDF. Importing scikit-learn would slow predicting's start."""
    vectors = counts.sorted_indices()
    vectors.data = (1 + np.log(vectors.data)) * idf[vectors.indices]
    lengths = np.sqrt((vectors * vectors).sum(axis=1))
    vectors.data /= np.repeat(lengths, np.diff(vectors.indptr))
    return vectors
