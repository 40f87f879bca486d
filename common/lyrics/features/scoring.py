"""Lyrics in, a table of features out. A song's row depends on no other song."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...learning.models.rhyme_model import RhymeModel
from ...machine.kernel import Flags, Floats, Ints
from ...text.cleaning import Lyrics, clean
from ...text.corpus import Corpus, intern
from ..languages import frequency_lists as foreign
from ..languages.detection import ENGLISH, detect_languages
from ..languages.lexicon import Lexicon, load_lexicon
from ..languages.syllables import tabulate
from ..languages.verse import Verse, to_verse
from ..languages.weights import Model, load_model
from ..metre.scansion import METRE, metre
from ..rhyme.links import find_links, links_to_list
from ..rhyme.model_detector import TrainedEar
from ..rhyme.scheme import find_schemes, rhyming_lines
from ..rhyme.spans import find_spans
from .columns import COUNTS, FEATURES
from .detail import link_lists, scheme_lists, text_lines, token_lists
from .diversity import DIVERSITY, diversity
from .notes import explain_gaps
from .rhyme_counts import COUNTED, count_rhymes, rhyme_features
from .word_classes import WORDING, wording

_WORDS_AT_ONCE = 40_000


class Choices(NamedTuple):
    """What a user may change about scoring."""

    language: str | None = None
    detail: bool = False
    cjk: bool = False
    lexicon: Lexicon | None = None
    rhyme_model: RhymeModel | None = None


@cache
def prepare(detail: bool) -> None:
    """Compile the kernels, or wait for the process that is doing so."""
    score_lyrics(["a warm start\nfor every blart"], Choices("en", detail))


def score_lyrics(texts: Sequence[str], choices: Choices) -> pa.Table:
    """Return `language`, the features, the detail if asked for, and `notes`."""
    language, cjk, lexicon = choices.language, choices.cjk, choices.lexicon or load_lexicon()
    songs = list(map(clean, texts))
    corpus = intern(songs)
    listed = lexicon.listed(corpus.words)
    languages = [language] * len(songs) if language else detect_languages(songs, corpus, listed)
    table = _score(songs, corpus, listed, languages, choices)
    cut = [song for song, code in enumerate(languages) if foreign.can_segment(code, cjk)]
    if not cut:
        return table
    # Chinese and Japanese songs are scored again, once their language has told where words end.
    originals, codes = [songs[song] for song in cut], [languages[song] for song in cut]
    corpus = intern(list(map(foreign.segmented, originals, codes)))
    again = _score(originals, corpus, lexicon.listed(corpus.words), codes, choices)
    rows = np.arange(len(songs))
    rows[cut] = len(songs) + np.arange(len(cut))
    return pa.concat_tables([table, again]).take(rows)


def _score(
    songs: list[Lyrics],
    corpus: Corpus,
    listed: NDArray[Any],
    languages: list[str],
    choices: Choices,
) -> pa.Table:
    lexicon, model, cjk = choices.lexicon or load_lexicon(), load_model(), choices.cjk
    sung, lines = np.diff(corpus.song_tokens) > 0, np.diff(corpus.tokens.song_start)
    english = sung & np.array([code == ENGLISH for code in languages], np.bool_)
    counted = sung & np.array([foreign.has_words(code, cjk) for code in languages], np.bool_)

    features = dict(zip(DIVERSITY, diversity(corpus.tokens, len(corpus.words)).T, strict=True))
    features["words"] = np.diff(corpus.song_tokens).astype(float)
    features = {name: np.where(counted, values, np.nan) for name, values in features.items()}
    features["lines"] = np.where(sung, lines, np.nan)

    known = lexicon.describe(corpus.words, listed, corpus.words_in(english))
    kinds = wording(corpus.tokens, known.entries["traits"].copy(), known.entries["valence"].copy())
    features |= dict(zip(WORDING, np.where(english, kinds.T, np.nan), strict=True))
    for song in np.flatnonzero(counted & ~english).tolist():
        features["sophistication"][song] = _foreign_sophistication(
            corpus, song, languages[song], cjk
        )

    verse = to_verse(corpus.tokens, tabulate(corpus.words, known))
    features |= dict(zip(METRE, metre(verse, english).T, strict=True))
    ear = choices.rhyme_model and TrainedEar(choices.rhyme_model, corpus.words, verse, lexicon)
    counts, shown = np.zeros((len(songs), COUNTED)), []
    # A word may have 80 links, so they are held for only a few songs at a time.
    batch = corpus.song_tokens[:-1] // _WORDS_AT_ONCE
    for some in (english & (batch == number) for number in np.unique(np.r_[0, batch])):
        links, scores = ear.find_links(model.likeness, some) if ear else _links(verse, model, some)
        rhymes, link_kinds = find_spans(verse, model.likeness, links, True)
        counts += count_rhymes(verse, model.likeness, links, rhymes, some)
        if choices.detail:
            kept = links_to_list(verse, links, scores)
            shown.append((links[kept], scores[kept], link_kinds[kept]))
    features |= rhyme_features(counts, features["syllables"], np.where(lines > 1, lines, np.nan))

    columns = {"language": pa.array(languages, pa.string(), mask=~sung)}
    columns |= {name: _column(features[name], name in COUNTS) for name in FEATURES}
    if choices.detail:
        ends = ear.rhyming_lines(english) if ear else rhyming_lines(verse, model, english)
        scheme = find_schemes(verse, ends, english)
        links, scores, link_kinds = map(np.concatenate, zip(*shown, strict=True))
        columns["text_lines"] = text_lines(songs)
        columns["tokens"] = token_lists(corpus, counted)
        columns["rhyme_links"] = link_lists(corpus.tokens, english, links, scores, link_kinds)
        columns["scheme"] = scheme_lists(corpus.tokens, scheme, english)
    absences = [
        "" if has_words else song.absence or "no lyrics"
        for song, has_words in zip(songs, sung.tolist(), strict=True)
    ]
    columns["notes"] = pa.array(explain_gaps(features, languages, absences, cjk), pa.string())
    return pa.table(columns)


def _links(verse: Verse, model: Model, songs: Flags) -> tuple[Ints, Floats]:
    lines = np.diff(verse.song_start)
    found = [
        find_links(verse, model.likeness, model.gate, detector, songs & chosen)
        for detector, chosen in ((model.lined, lines > 1), (model.unbroken, lines == 1))
    ]
    links, scores = map(np.concatenate, zip(*found, strict=True))
    return links, scores


def _column(values: Floats, is_count: bool) -> pa.Array:
    column = pa.array(values, mask=np.isnan(values))
    return column.cast(pa.int64()) if is_count else column


def _foreign_sophistication(corpus: Corpus, song: int, language: str, cjk: bool) -> float:
    if (language in foreign.NEEDS_CJK and not cjk) or not foreign.commonest(language):
        return np.nan
    start, end = corpus.tokens.line_start[corpus.tokens.song_start[song : song + 2]]
    words, counts = np.unique(corpus.tokens.word[start:end], return_counts=True)
    is_rare = [not foreign.is_common(corpus.words[word], language) for word in words.tolist()]
    return float(counts[is_rare].sum() / counts.sum()) if end > start else np.nan
