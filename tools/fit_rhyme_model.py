"""Fit the English rhyme weights. Needs the `train` extra.

Usage: fit_rhyme_model.py CATALOG POEMS [--cross-validate]

docs/internals/rhyme.md describes both inputs. The weights are written into the package; nothing is
taken from those that are there. With --cross-validate nothing is written: the networks for links
are fitted on folds of artists, and the figures on the model-labelled verses held out are printed.
"""

import argparse
import random
from itertools import pairwise
from pathlib import Path

import numpy as np

from rhyme_figures import show, verse_figures
from rhyme_gate import fit_gate
from rhyme_gold import (
    Gold,
    english_with,
    free_verse,
    in_phrases,
    labelled_verses,
    lined_songs,
    masked_songs,
    read_texts,
)
from rhyme_pairs import (
    Pair,
    consonances,
    is_kept_out,
    perfect_rhymes,
    spelling_traps,
    stanza_units,
    unit_pairs,
    verse_units,
)
from rhyme_poems import with_schemes
from rhyme_songs import SongLabels, song_labels
from small_networks import Recipe, Rows, as_blocks, as_rows, fit_network, weighing
from versemill.common.lyrics.languages import syllables as sy
from versemill.common.lyrics.languages.english import ENGLISH, WEIGHTS
from versemill.common.lyrics.languages.phonology.rhyme_weights import (
    Cascade,
    Network,
    PhonemeScores,
    RhymeWeights,
    save_weights,
)
from versemill.common.lyrics.languages.running_syllables import Verse
from versemill.common.lyrics.rhyme.alignment import A, B
from versemill.common.lyrics.rhyme.internal.candidates import candidates
from versemill.common.lyrics.rhyme.internal.context import ContextFeature, add_context
from versemill.common.lyrics.rhyme.internal.network import predict
from versemill.common.lyrics.rhyme.internal.pair_features import (
    FEATURES,
    SOUND_FEATURES,
    Feature,
    pair_features,
)
from versemill.common.lyrics.rhyme.phrases import align_phrases
from versemill.common.lyrics.rhyme.schemes.ending_features import OWN_FEATURES, ending_features
from versemill.common.lyrics.rhyme.schemes.endings import align_endings
from versemill.common.lyrics.rhyme.schemes.line_pairs import lines_to_compare
from versemill.common.lyrics.text.songs import Lyrics
from versemill.common.runtime.kernel import Floats, Ints

CREDIT = "Fitted on model-labelled verses, on the line ends of songs and on public-domain poems."
FOLDS = 4
STANZAS_FOR_LINKS = 100
STANZAS_FOR_SCHEMES, VERSES_FOR_SCHEMES = 3500, 4  # Each verse is taken so many times.
FREE_FOR_LINKS, FREE_FOR_SCHEMES = 150, 600  # stanzas of shuffled lines
SONGS, SONGS_FOR_GATE = 2500, 300
POETRY_WEIGHT = 0.1  # There are far more stanzas than verses, and songs are more like the verses.
# Shares of the pair network's draws. Without the dictionary's, consonance would pass for rhyme.
VERSE_PAIRS, STANZA_PAIRS, WHOLE_LINES, SUNG = 1.0, 2.2, 0.15, 0.1
PERFECT, CONSONANT, TRAPS = 0.06, 0.04, 0.01
OLD_RHYMES = 0.2  # the weight of a rhyme of unlike stressed vowels, which few would hear today
CHAIN_BONUS = 0.7  # log-odds for twice the usual density
IS_LINK = 0.3
LINK_RECIPES = Recipe(12, 1, 2000, 0.3, 0.05), Recipe(12, 4, 1500, 0.5, 0.1)
SMALLER_RECIPE = Recipe(16, 1, 20_000, 0.0)
SCHEME_RECIPES = Recipe(32, 1, 4000, 0.1, 0.05), Recipe(16, 5, 2500, 0.3, 0.05)
PAIR_RECIPE = Recipe(32, 6, 8000, 0.1, 0.05)

# One text's evidence, the places that its pairs join, and their labels (-1 where unknown).
Example = tuple[Floats, Ints, Ints, Ints]


def log_odds(counts: Floats) -> Floats:
    counts = counts + counts.T
    expected = np.outer(counts.sum(0), counts.sum(0)) / counts.sum()
    # Rare sounds fall back to: alike if the same, else unlike.
    prior = np.where(np.eye(len(counts)), 8.0, 0.4)
    return np.log((counts + 2 * prior) / (expected + 2)).clip(-5).astype(np.float32)


def fit_odds(*weighed: tuple[Gold, float]) -> PhonemeScores:
    """Count which sounds meet in labelled rhymes, aligning them anew with each estimate."""
    sizes = len(ENGLISH.phonemes.vowels), len(ENGLISH.phonemes.manners)
    odds = PhonemeScores(*(np.eye(size, dtype=np.float32) * 3 - 1 for size in sizes))
    for _ in range(2):
        vowels, consonants = (np.zeros((size, size)) for size in sizes)
        for gold, weight in weighed:
            a, b = (gold.whole.syllables[rows] for rows in gold.aligned_rhymes(odds).T[2:])
            np.add.at(vowels, (a[:, sy.VOWEL], b[:, sy.VOWEL]), weight)
            for end in (sy.CODA_FIRST, sy.CODA_LAST):
                np.add.at(consonants, (a[:, end], b[:, end]), weight / 2)
        odds = PhonemeScores(log_odds(vowels), log_odds(consonants))
    return odds


def fit_cascade(
    examples: list[Example], recipes: tuple[Recipe, Recipe], decide_at: float
) -> Cascade:
    """`decide_at` is the chance from which a pair is best called a rhyme. It becomes 0.5."""

    def known(inputs: Floats, labels: Ints) -> Rows:
        rows = as_rows(inputs, len(labels))[labels >= 0]
        return weighing(rows, labels[labels >= 0], len(rows))

    first = fit_network([known(x, labels) for x, _, _, labels in examples], recipes[0])
    second_looks = []
    for inputs, a, b, labels in examples:
        likely, fuller = add_context(first, inputs, np.c_[a, b], np.array([0, len(a)]))
        second_looks.append(known(fuller, labels[likely]))
    second = fit_network(second_looks, recipes[1])
    second.output[-1] -= np.log(decide_at / (1 - decide_at))
    return Cascade(first, second)


def favouring_chains(cascade: Cascade) -> Cascade:
    """Add a unit that lowers the bar where rhymes are dense, and raises it where they are few.

    One bar for all gives the best links, but dense verses then get too few and sparse too many.
    """
    hidden, output = cascade.second
    unit = np.zeros((1, hidden.shape[1]), np.float32)
    unit[0, FEATURES + ContextFeature.WIDER_PASSAGE] = 1
    output = np.r_[output[:-1], CHAIN_BONUS, output[-1] - CHAIN_BONUS].astype(np.float32)
    return cascade._replace(second=Network(np.r_[hidden, unit], output))


def distilled(cascade: Cascade, songs: Verse, odds: PhonemeScores, gate: Ints) -> Cascade:
    """Teach a network of a third of its size to give the second network's chances."""
    parts = []
    for pairs in candidates(songs, odds, gate):
        inputs, places = pair_features(songs, odds, pairs), pairs[:, [A, B]].copy()
        likely, fuller = add_context(cascade.first, inputs, places, np.array([0, len(pairs)]))
        chances = predict(cascade.second, fuller, len(likely))
        parts.append(weighing(as_rows(fuller, len(likely)), chances, len(likely)))
    return cascade._replace(second=fit_network(parts, SMALLER_RECIPE))


def link_examples(gold: Gold, odds: PhonemeScores, gate: Ints) -> list[Example]:
    examples = []
    for pairs in candidates(gold.verse, odds, gate):
        a, b = pairs[:, A].copy(), pairs[:, B].copy()
        examples.append((pair_features(gold.verse, odds, pairs), a, b, gold.word_labels(a, b)))
    return examples


def fit_links(verses: list[dict], stanzas: list[dict], songs: list[Lyrics]) -> RhymeWeights:
    """All that the search inside songs needs: the tables of odds, the gate and its networks."""
    poems, typed = Gold(stanzas), Gold(verses + list(map(in_phrases, verses)))
    odds = fit_odds((Gold(verses), 1), (poems, POETRY_WEIGHT))
    gate = fit_gate(typed, masked_songs(songs[:SONGS_FOR_GATE]).verse, odds)
    golds = typed, Gold(stanzas[:STANZAS_FOR_LINKS]), Gold(free_verse(verses, FREE_FOR_LINKS))
    examples = [example for gold in golds for example in link_examples(gold, odds, gate)]
    lined = favouring_chains(fit_cascade(examples, LINK_RECIPES, IS_LINK))
    lined = distilled(lined, masked_songs(songs).verse, odds, gate)
    return RhymeWeights(odds, fit_odds((poems, 1)), gate, lined, scheme=None, pair=None)


def scheme_examples(gold: Gold, odds: PhonemeScores, poetic: PhonemeScores) -> list[Example]:
    examples = []
    for song in range(len(gold.rows)):
        a, b = lines_to_compare(gold.verse, *gold.verse.song_start[song : song + 2].tolist())
        pairs = align_endings(gold.verse, odds, a, b)
        inputs = ending_features(gold.verse, odds, poetic, pairs)
        examples.append((inputs, a, b, gold.line_labels(a, b)))
    return examples


def song_examples(songs: SongLabels) -> list[Example]:
    bounds = pairwise(np.searchsorted(songs.b, songs.song_start).tolist())
    parts = (slice(*bound) for bound in bounds)
    return [(as_blocks(songs.inputs[p]), songs.a[p], songs.b[p], songs.labels[p]) for p in parts]


def fit_schemes(
    verses: list[dict], stanzas: list[dict], songs: SongLabels, model: RhymeWeights
) -> Cascade:
    texts = [
        stanzas[:STANZAS_FOR_SCHEMES],
        *(free_verse(rows, FREE_FOR_SCHEMES) for rows in (verses, stanzas)),
    ]
    examples = scheme_examples(Gold(verses), model.odds, model.poetic) * VERSES_FOR_SCHEMES
    for rows in texts:
        examples += scheme_examples(Gold(rows), model.odds, model.poetic)
    return fit_cascade(examples + song_examples(songs), SCHEME_RECIPES, decide_at=0.5)


def fit_pairs(
    verses: list[dict], stanzas: list[dict], songs: SongLabels, model: RhymeWeights
) -> Network:
    def rows(pairs: list[Pair], rhyme: int, total: float) -> Rows:
        kept = [sorted(pair) for pair in pairs if not is_kept_out(*pair)]
        verse, _, aligned, _ = align_phrases(kept, english_with(model))
        inputs = ending_features(verse, model.odds, model.poetic, aligned)
        features = as_rows(inputs, len(aligned))[:, : OWN_FEATURES + SOUND_FEATURES]
        own = weighing(features, np.full(len(features), rhyme), total)
        odds, stress = features[:, OWN_FEATURES:][:, [Feature.VOWEL_ODDS, Feature.WEAKER_STRESS]].T
        is_old = rhyme & (odds < -1) & (stress > 0)
        return own._replace(weights=own.weights * np.where(is_old, OLD_RHYMES, 1))

    # The poems' old spellings would teach that a guessed vowel rhymes with any other.
    consonant = rows(consonances(), 0, CONSONANT)
    consonant.features[::2, OWN_FEATURES + Feature.GUESSED] = 1
    parts = [
        consonant,
        rows(perfect_rhymes(), 1, PERFECT),
        rows(spelling_traps(), 0, TRAPS),
        weighing(songs.rhymes, songs.chances, SUNG),
    ]
    for texts, negatives, share in (
        (list(verse_units(Gold(verses))), 4, VERSE_PAIRS),
        (list(map(stanza_units, stanzas)), 2, STANZA_PAIRS),
    ):
        for rhyme, pairs in enumerate(unit_pairs(texts, negatives)):
            parts.append(rows([(a.text, b.text) for a, b in pairs], rhyme, share / 2))
            lines = [(a.line, b.line) for a, b in pairs[::2]]
            parts.append(rows(lines, rhyme, share / 2 * WHOLE_LINES))
    return fit_network(parts, PAIR_RECIPE)


def cross_validate(verses: list[dict], stanzas: list[dict], songs: list[Lyrics]) -> None:
    artists = sorted({row["artist"] for row in verses})
    folds = []
    for held in (artists[fold::FOLDS] for fold in range(FOLDS)):
        model = fit_links([row for row in verses if row["artist"] not in held], stanzas, songs)
        folds.append(([row for row in verses if row["artist"] in held], model))
    for genre in sorted({row["genre"] for row in verses}):
        own = [
            (Gold([row for row in rows if row["genre"] == genre]), model) for rows, model in folds
        ]
        show(genre, verse_figures(own))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalog", type=Path)
    parser.add_argument("poems", type=Path)
    parser.add_argument("--cross-validate", action="store_true")
    options = parser.parse_args()
    verses, songs = labelled_verses(options.catalog), lined_songs(options.catalog, SONGS)
    stanzas = with_schemes(read_texts(options.poems))
    random.Random(0).shuffle(stanzas)
    if options.cross_validate:
        cross_validate(verses, stanzas, songs)
        return
    model = fit_links(verses, stanzas, songs)
    examples = verses, stanzas, song_labels(songs, model), model
    model = model._replace(scheme=fit_schemes(*examples), pair=fit_pairs(*examples))
    save_weights(model, WEIGHTS, CREDIT)


if __name__ == "__main__":
    main()
