"""How much of a song's wording is rare: its distinct rare lemmas, over the words that it writes."""

from functools import cache

import numpy as np

from ...runtime.cache import digest_files, digest_values
from ...runtime.kernel import Flags, Floats, Ints, kernel, unsigned
from ..languages.lexicon.blocked_words import BlockedWords
from ..languages.lexicon.frequency_lists import NEEDS_CJK
from ..languages.lexicon.lemmas import lemmas_of, lemmas_version
from ..languages.lexicon.lexicon import COMMONEST, Trait
from ..languages.lexicon.segmenting import as_listed
from ..languages.lexicon.word_facts import WordFacts
from ..languages.registry import DEFAULT
from ..rhyme.masking import CHANT, FOREIGN
from ..text.tokens.corpus import Corpus
from ..text.utf8 import picked
from .batch import Batch
from .diversity import repeated_tokens

# A longer song is never divided by fewer words, or one line sung over and over would top a ranking.
FEWEST_WORDS = 100
_NOT_RARE = Trait.COMMON | Trait.VOCABLE | Trait.CHANTED


def sophistication(batch: Batch) -> Floats:
    """NaN for a song whose language has no frequency list."""
    values = np.full(len(batch), np.nan)
    for part in batch.pronounced:
        corpus, language, entries = part.corpus, part.language, part.entries.rows
        if not (rare := _rare_ranks(language.code, language.blocked_words)):
            continue
        # A lexicon knows that `sooo` is `so`, and which words are only sounds.
        wanted = part.is_used & (entries["traits"] & _NOT_RARE == 0)
        ranks = rare.by_word(corpus.words, wanted, language.lexicon(), entries)
        repeated = batch.repeated if corpus is batch.corpus else repeated_tokens(corpus.tokens)
        values[part.places] = _shares(corpus, part.songs, ranks, part.masked.kept_as, repeated)
    corpus = batch.corpus
    none_masked = np.zeros(len(corpus.tokens.word), np.int32)
    for code, chosen in batch.by_language.items():
        if batch.form.language(code) or (code in NEEDS_CJK and not batch.options.cjk):
            continue
        if not (rare := _rare_ranks(code, DEFAULT.blocked_words)):
            continue
        # The vocables and common words of English are sung in every language.
        places = np.flatnonzero(corpus.words_in(chosen))
        traits = DEFAULT.lexicon().listed(picked(corpus.words, places))["traits"]
        places, ranks = places[traits & _NOT_RARE == 0], np.zeros(len(corpus.words), np.int32)
        ranks[places] = rare.of(picked(corpus.words, places))
        values[chosen] = _shares(corpus, chosen, ranks, none_masked, batch.repeated)
    return values


@cache
def _rare_ranks(language: str, barred: BlockedWords) -> WordFacts | None:
    """The rank of a word's lemma if that is rare, and else 0."""
    if (lemmas := lemmas_of(language)) is None:
        return None

    def find(words: list[str]) -> list[int]:
        ranks = lemmas.ranks(listed := as_listed(words, language))
        ranks[ranks < COMMONEST] = 0
        rare = np.flatnonzero(ranks)
        ranks[rare[list(map(barred.__contains__, picked(listed, rare)))]] = 0
        return list(ranks.tolist())

    version = digest_values(barred, lemmas_version(), digest_files([__file__]))
    return WordFacts(f"ranks-{language}-{version}", find)


def _shares(corpus: Corpus, songs: Flags, ranks: Ints, kept_as: Ints, repeated: Flags) -> Floats:
    """Of the chosen songs. `ranks` are by distinct word, and `kept_as` is that of `Masked`."""
    chosen, tokens = np.flatnonzero(songs).astype(np.int32), corpus.tokens
    # Small numbers from 1 that only the forms of a rare lemma share
    lemmas = (np.sort(rare := ranks[ranks > 0]).searchsorted(ranks, "right")).astype(np.int32)
    values, last_song = np.full(len(chosen), np.nan), np.full(len(rare) + 1, -1, np.int32)
    _count(tokens.word, corpus.song_tokens, chosen, lemmas, kept_as, repeated, last_song, values)
    return values


@kernel
def _count(
    words: Ints, bounds: Ints, songs: Ints, lemmas: Ints, kept_as: Ints, is_repeated: Flags,
    last_song: Ints, values: Floats,
) -> None:  # fmt: skip
    """A rare lemma that returns neither earns nor costs. `last_song` tells where each was met."""
    for song in range(len(songs)):
        sung = plain = rare = 0
        for at in range(bounds[songs[song]], bounds[songs[song] + 1]):
            token = unsigned(at)
            is_sung = kept_as[token] != FOREIGN
            lemma = lemmas[unsigned(words[token])] * (is_sung & (kept_as[token] != CHANT))
            sung += is_sung
            plain += is_sung & (lemma == 0) & ~is_repeated[token]
            rare += (lemma > 0) & (last_song[unsigned(lemma)] != song)
            last_song[unsigned(lemma)] = song
        if sung:
            values[song] = rare / max(plain + rare, min(sung, FEWEST_WORDS))
