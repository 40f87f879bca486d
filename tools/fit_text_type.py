"""Fits the model that tells lyrics from lists and prose, or prints its cross-validated figures.

DATA holds catalog.csv.gz, whose rows text_type_labels.csv names, and the poems of rhyme/ and
verse/. FORTUNES holds English `fortune` files, and a folder of them for each other language.
"""

import argparse
import warnings
import zlib
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np
import pandas as pd
from safetensors.numpy import save_file
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from text_type_examples import examples, read_csv, tested_artists

from versemill.common.lyrics.languages.english import ENGLISH
from versemill.common.lyrics.languages.lexicon.lexicon import Trait
from versemill.common.lyrics.text.cleaning import clean
from versemill.common.lyrics.text.tokens.corpus import Corpus, intern
from versemill.common.lyrics.text_type import pieces
from versemill.common.lyrics.text_type.model import TYPES, WEIGHTS, Model
from versemill.common.lyrics.text_type.network import rows_among, run_network
from versemill.common.lyrics.text_type.signals import Texts, signals, to_texts
from versemill.common.runtime.kernel import Flags, Floats, Ints

FOLDS, HIDDEN, NETWORKS = 5, 20, 3
_FEWEST_GROUPS = 12  # that use a word, for it to get weights
# Log-odds against lyrics: a list among them spoils more than a lost song does.
_SUSPICION = np.array([-0.75, 0, 0])
_CREDIT = "Fitted on model-labelled song lyrics, poems and Debian's fortune files"


def vocabulary(texts: Texts, is_english: Flags, groups: Ints) -> Ints:
    song = np.repeat(np.arange(len(groups)), np.diff(texts.song_start))
    keys = texts.pieces.word[texts.piece] << 20 | groups[song]
    words, users = np.unique(pd.unique(keys[is_english[song]]) >> 20, return_counts=True)
    return words[(users >= _FEWEST_GROUPS) & (words > 0)]


def bags(texts: Texts, rows: Ints, size: int) -> sparse.csr_array:
    """The roots of each text's words' shares, as the engine sums them."""
    row, shape = rows[texts.piece], (len(texts.song_start) - 1, size)
    song = np.repeat(np.arange(shape[0], dtype=np.int32), np.diff(texts.song_start))
    sizes = texts.pieces.counts[texts.pieces.shape[texts.piece], pieces.WORDS]
    words = np.bincount(song, sizes, shape[0]).clip(1)
    song, row = song[row >= 0], row[row >= 0].astype(np.int32)
    return sparse.csr_array((1 / words[song], (song, row)), shape).sqrt()


def fit_words(bag: sparse.csr_array, labels: Ints) -> Floats:
    fitted = (
        LogisticRegression(C=10, solver="liblinear", dual=True, tol=0.1, random_state=0).fit(
            bag, labels == label, sample_weight=np.where(labels == label, 4, 1)
        )
        for label in (1, 2)
    )
    return np.stack([one.coef_[0] for one in fitted], axis=1).astype(np.float32)


def fit_network(
    inputs: Floats, labels: Ints, shift: Floats = _SUSPICION, decay: float = 0.02
) -> tuple[Floats, Floats]:
    """Several small networks side by side, whose outputs are averaged and then shifted."""
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0).clip(1e-3)
    scaled, hidden, output = ((inputs - mean) / spread).astype(np.float32), [], []
    for seed in range(NETWORKS):
        network = MLPClassifier(
            HIDDEN, alpha=decay, batch_size=512, learning_rate_init=0.01, max_iter=25
        ).set_params(random_state=seed)
        network.fit(scaled, labels)
        first = network.coefs_[0] / spread[:, None]
        hidden.append(np.vstack([first, network.intercepts_[0] - mean @ first]))
        output.append(np.vstack([network.coefs_[1], network.intercepts_[1]]) / NETWORKS)
    bias = sum(one[-1] for one in output) + shift
    return np.hstack(hidden), np.vstack([*(one[:-1] for one in output), bias]).astype(float)


def is_english(corpus: Corpus) -> Flags:
    traits = ENGLISH.lexicon().listed(corpus.words)["traits"]
    return corpus.sum_by_song(traits & Trait.DICTIONARY != 0) > 0.75 * np.diff(corpus.song_tokens)


def report(table: pd.DataFrame) -> None:
    table["right"] = (table.label == "lyrics") == (table.found == "lyrics")
    print(table.groupby(["kind", "label"]).right.agg(["size", "mean"]).round(4).to_string())
    print("The catalog, from its sample by the strata's weights:")
    for key, rows in table[table.weight > 0].groupby(["kind", table.label == "lyrics"]):
        right = np.average(rows.right, weights=rows.weight)
        print(
            f"{key[0]}, {'lyrics kept' if key[1] else 'others found'}: {right:.4f} of {len(rows)}"
        )


def main(data: Path, fortunes: Path, cross_validate: bool, all_artists: bool) -> pd.DataFrame:
    table = pd.DataFrame(examples(data, fortunes))
    if not all_artists:
        table = table[~table.group.isin(tested_artists(read_csv(data / "catalog.csv.gz")))]
    songs = list(clean(list(table.text)))
    table, songs = table[[bool(song.lines) for song in songs]], [s for s in songs if s.lines]
    corpus, labels = intern(songs), table.label.map(TYPES.index).to_numpy()
    texts, english = to_texts(corpus), is_english(corpus)
    folds = np.array([zlib.crc32(group.encode()) % FOLDS for group in table.group])
    words = vocabulary(texts, english, pd.factorize(table.group)[0])
    rows = rows_among(words, texts.pieces.word)
    bag, inputs = (
        bags(texts, rows, len(words)),
        signals(texts, rows, np.zeros((len(words), 2), "f4")),
    )
    # A text's other forms add no words. Those of the catalog's few speeches serve to stress them.
    is_copy = table.kind.str.contains("unbroken|bare|altered") & (table.label != "prose")
    teaches = english & ~is_copy.to_numpy()

    # The network learns from word scores of texts that the words' weights have not seen.
    scores = {}
    for pair in combinations_with_replacement(range(FOLDS), 2):
        if cross_validate or pair[0] == pair[1]:
            seen = teaches & ~np.isin(folds, pair)
            scores[pair] = scores[pair[::-1]] = bag @ fit_words(bag[seen], labels[seen])

    if not cross_validate:
        for fold in range(FOLDS):
            inputs[folds == fold, -2:] = scores[fold, fold][folds == fold]
        model = Model(words, fit_words(bag[teaches], labels[teaches]), *fit_network(inputs, labels))
        arrays = {name: np.ascontiguousarray(array) for name, array in model._asdict().items()}
        save_file(arrays, WEIGHTS, {"format": "1", "credit": _CREDIT})
        return table
    odds = np.zeros((len(table), 3))
    for held in range(FOLDS):
        for fold in range(FOLDS):
            inputs[folds == fold, -2:] = scores[held, fold][folds == fold]
        hidden, output = fit_network(inputs[folds != held], labels[folds != held])
        odds[folds == held] = run_network(inputs[folds == held], hidden, output)
    table = table.assign(found=np.array(TYPES)[odds.argmax(axis=1)])
    table["margin"] = odds[:, 1:].max(axis=1) - odds[:, 0]
    report(table)
    return table


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("fortunes", type=Path, metavar="FORTUNES")
    parser.add_argument("--cross-validate", action="store_true")
    parser.add_argument("--all-artists", action="store_true", help="keep none back for tests")
    warnings.simplefilter("ignore", ConvergenceWarning)
    main(**vars(parser.parse_args()))
