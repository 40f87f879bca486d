"""Finds and counts the rhymes of one language's songs."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...runtime.kernel import Floats, Ints
from ..languages.running_syllables import Verse
from ..rhyme.alignment import A, B
from ..rhyme.detectors.detector import detector_for
from ..rhyme.internal.links import links_to_list
from ..rhyme.pauses import cut_at_pauses
from ..rhyme.rhyme_stress import rhyme_length, with_rhyme_stress
from ..rhyme.schemes.grouping import with_refrains
from ..rhyme.schemes.tags import without_tags
from ..rhyme.spans import PERFECT_RHYME, find_spans
from .options import Options
from .pronounced import Pronounced
from .rhyme_counts import count_rhymes, new_tally
from .rhyme_links import link_lists

_WORDS_AT_ONCE = 40_000


class FoundRhymes(NamedTuple):
    verse: Verse  # masked, cut at its pauses, and stressed as for rhyming
    counts: Floats  # a row per song, as `count_rhymes` adds them up
    detail: dict[str, pa.Array]  # `rhyme_links` and `scheme`, if asked for


def search_rhymes(part: Pronounced, options: Options) -> FoundRhymes:
    corpus, songs, language = part.corpus, part.songs, part.language
    weights, (verse, origin, _) = language.weights(), part.masked
    settings = songs, language, corpus.words, options.rhyme_model
    detector = detector_for(part.searched, *settings) if options.rhyme_model else part.detector
    verse = with_rhyme_stress(verse, rhyme_length(language))
    tally, shown = new_tally(verse), []
    # A word may have 80 links, so they are held for only a few songs at a time.
    batch = corpus.song_tokens[:-1] // _WORDS_AT_ONCE
    for some in (songs & (batch == number) for number in dict.fromkeys(batch[songs].tolist())):
        links, scores = detector.find_links(some)
        if language.prosody.homographs:
            from .one_reading import agree_with_metre  # It loads the scansion.

            agree = agree_with_metre(part.masked, links, part.scansion)
            links, scores = links[agree], scores[agree]
        rhymes, kinds = find_spans(verse, weights.odds, links, True)
        count_rhymes(verse, weights.odds, links, rhymes, tally)
        if options.detail:
            kept = links_to_list(verse, links, scores)
            scores = detector.scores_of(scores, kinds == PERFECT_RHYME)
            shown.append((origin[links[:, [A, B]][kept]], scores[kept], kinds[kept]))
    detail = {}
    if options.detail:
        links, scores, kinds = map(np.concatenate, zip(*shown, strict=True))
        detail["rhyme_links"] = link_lists(corpus.tokens, songs, links, scores, kinds)
        lines = without_tags(part.masked.verse)  # A scheme has a letter for each whole line.
        if lines is not part.searched:
            detector = detector_for(lines, *settings)
        scheme = with_refrains(detector.find_schemes(part.verse), part.verse, songs)
        detail["scheme"] = pa.ListArray.from_arrays(verse.song_start, pa.array(scheme, pa.int32()))
    return FoundRhymes(phrased_verse(part, part.pauses()), tally.counts, detail)


def phrased_verse(part: Pronounced, pauses: Ints) -> Verse:
    return with_rhyme_stress(cut_at_pauses(part.masked, pauses > 0), rhyme_length(part.language))
