"""The steps of cleaning, in their order: over a song's text, its rows, and then its lines."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, compress

import numpy as np
import pyarrow as pa

from ....runtime.kernel import Flags
from ..labels import verse_numbers, voices
from ..labels.marks import HAS_WORD, ROW_TRIGGER
from ..sieve import Triggers, loosened
from ..songs import Lyrics, Mark, MarkKind, Notes, Songs, counts_of, single_spaced
from ..utf8 import matching
from . import chords, credits, glued, placeholders
from .characters import mend_characters
from .flattened import SEPARATOR_TRIGGER, split_at_separators, unpack_list
from .page_noise import remove_page_noise
from .rows import read_rows
from .timed import lrc, subtitles
from .timed.ttml import is_ttml, ttml_text
from .translations import layouts

_AT_ONCE = 200  # songs, whose texts then stay in the processor's cache from step to step
# What a song may have. The first four are found in its text, and the others in its lines.
_OTHER_FORMAT, _LOST_BREAKS, _MARKS, _PREFIXES, _CREDITS, _BESIDE, _INTERLEAVED, _FEW = range(8)
_PREFIX_TRIGGER = f"{verse_numbers.TRIGGER}|{voices.TRIGGER}"
_TRIGGERS = Triggers(
    f"{credits.TAG_BLOCK_TRIGGER}|{subtitles.TRIGGER}|{lrc.TRIGGER}|{chords.TRIGGER}"
    f"|{layouts.APPENDED_TRIGGER}",
    f"{SEPARATOR_TRIGGER}|{glued.TRIGGER}",
    ROW_TRIGGER,
    _PREFIX_TRIGGER,
)


@dataclass(slots=True)
class _Learnt:
    """What the steps over a song's text leave for those over its lines."""

    is_timed: bool = False
    notes: Notes = field(default_factory=set)


def clean(texts: pa.Array | pa.ChunkedArray | Sequence[str]) -> Songs:
    """A missing text is an empty one. A song without line breaks stays one line."""
    assert not isinstance(texts, str), "it would pass for a text per letter"
    found, learnt = np.zeros((len(texts), _FEW + 1), np.bool_), defaultdict[int, _Learnt](_Learnt)
    plain: list[bytes] = []
    for first in range(0, len(texts), _AT_ONCE):
        plain += _plain_texts(_listed(texts[first : first + _AT_ONCE]), first, found, learnt)
    songs, reworded = read_rows(plain, found[:, _MARKS])
    if len(reworded):  # What stood before a prefix may be gone.
        prefixed = reworded[matching(songs.lines.take(reworded), loosened(_PREFIX_TRIGGER))]
        found[songs.song_start.searchsorted(prefixed, "right") - 1, _PREFIXES] = True
    _search_lines(songs, found)
    chosen = {*learnt, *np.flatnonzero(found[:, _PREFIXES:].any(1)).tolist()}
    finished = {}
    for number in sorted(chosen):
        song = _finished(before := songs[number], found[number].tolist(), learnt[number])
        if not (song.lines or song.absence):
            song = Lyrics([], [], _absence(*_listed(texts[number : number + 1])))
        if song is not before:
            finished[number] = song
    return songs.replaced(finished)


def clean_one(text: str) -> Lyrics:
    return clean([text])[0]


def _listed(texts: pa.Array | pa.ChunkedArray | Sequence[str]) -> Sequence[str]:
    return texts if isinstance(texts, Sequence) else [text or "" for text in texts.to_pylist()]


def _plain_texts(
    written: Sequence[str], first: int, found: Flags, learnt: dict[int, _Learnt]
) -> list[bytes]:
    """Each step takes all songs in turn, which is quicker than each song taking all steps."""
    texts = [
        mend_characters(unpack_list(_from_xml(text, learnt[song]) if is_ttml(text) else text))
        for song, text in enumerate(written, first)
    ]
    texts = list(map(remove_page_noise, texts))
    encoded = list(map(str.encode, texts))
    for at, triggers in enumerate(map(_TRIGGERS.found_in, encoded)):
        if not triggers:
            continue
        text, song = texts[at], first + at
        if min(triggers) <= _LOST_BREAKS:
            text = _sung_text(text, triggers, own := learnt.get(song) or _Learnt())
            if own.is_timed or own.notes:
                learnt[song] = own
        if text is not texts[at] or _MARKS in triggers:
            rows = "\n".join([*map(str.strip, text.splitlines()), ""]).encode()
            triggers = triggers if rows[:-1] == encoded[at] else _TRIGGERS.found_in(rows)
            encoded[at] = rows
        for trigger in triggers:
            found[song, trigger] = True
    return encoded


def _from_xml(text: str, learnt: _Learnt) -> str:
    learnt.is_timed = True
    return ttml_text(text, learnt.notes)


def _sung_text(written: str, triggers: Sequence[int], learnt: _Learnt) -> str:
    """Leave the sung lines and their labels alone. After a change, all later steps run."""
    text, notes = written, learnt.notes
    if _OTHER_FORMAT in triggers:
        text = credits.without_tag_block(text)
        if subtitles.is_subtitles(text):
            text, learnt.is_timed = subtitles.cue_text(text, notes), True
        elif lrc.is_timed(text):
            text, learnt.is_timed = lrc.without_stamps(text, notes), True
        text = chords.remove_chords(text)
    if _LOST_BREAKS in triggers or text is not written:
        text = glued.split_glued_lines(split_at_separators(text), notes)
    if _OTHER_FORMAT in triggers or text is not written:
        text = layouts.without_appended(text, notes)
    return text


def _search_lines(songs: Songs, found: Flags) -> None:
    """A song of few lines takes all steps."""
    is_few = counts_of(songs.song_start) <= placeholders.MOST_LINES
    found[is_few, _CREDITS:] = True
    others = (~is_few).nonzero()[0]
    lines, firsts, ends = songs.lines, songs.song_start[others], songs.song_start[others + 1]
    stanzas = counts_of(songs.stanzas.start)[others]
    found[others, _CREDITS] = credits.may_have_credits(lines, firsts, ends)
    found[others, _BESIDE] = layouts.may_be_beside(lines, firsts)
    found[others, _INTERLEAVED] = layouts.may_be_interleaved(lines, firsts, ends, stanzas)


def _finished(given: Lyrics, found: list[bool], learnt: _Learnt) -> Lyrics:
    """The steps that weigh a song's lines together. After a change, all later steps run."""
    song, notes = given, learnt.notes
    if absence := placeholders.placeholder_kind(song.lines):
        return Lyrics([], [], absence)
    if found[_CREDITS]:
        song = _edited(song, credits.without_credits(song.lines))
    if found[_PREFIXES]:
        song = _edited(song, verse_numbers.without_verse_numbers(song), MarkKind.LABEL)
        song = _edited(song, voices.without_voice_marks(song.lines), MarkKind.VOICE)
    if found[_BESIDE] or song is not given:
        song = _edited(song, layouts.without_beside(song.lines, notes))
    # Lines that each have a time are all sung, in whatever language.
    if (found[_INTERLEAVED] or song is not given) and not learnt.is_timed:
        song = _edited(song, layouts.without_interleaved(song, notes))
    if song is not given and song.lines and (absence := placeholders.placeholder_kind(song.lines)):
        return Lyrics([], [], absence)
    return single_spaced(song._replace(notes=sorted(notes)) if notes else song)


def _absence(written: str) -> str:
    said = remove_page_noise(mend_characters(written)).lower()  # A title does not count.
    return "instrumental" if "instrumental" in said else "no lyrics"


def _edited(song: Lyrics, lines: list[str], kind: MarkKind | None = None) -> Lyrics:
    """The song with `lines` in the place of its own, less those left without words.

    With `kind`, what a line has lost at its start is kept as a mark of that kind.
    """
    if lines is song.lines:
        return song
    is_kept = [bool(HAS_WORD.search(line)) for line in lines]
    moved = list(accumulate(is_kept, initial=0))
    starts, marks = set(song.stanza_starts), defaultdict[int, list[Mark]](list)
    for at, (old, new) in enumerate(zip([*song.lines, ""], [*lines, ""], strict=True)):
        own = song.marks.get(at, ())
        above = [mark for mark in own if not (mark.word or mark.size)]
        inside = list(own[len(above) :]) if new and is_kept[at] else []
        if kind and old != new:
            above.append(Mark(kind, old.removesuffix(new).strip()))
            lost = len(old.split()) - len(new.split())
            inside = [mark._replace(word=max(mark.word - lost, 0)) for mark in inside]
            starts.update([at] * (kind == MarkKind.LABEL))
        marks[moved[at]] += above + inside
    return Lyrics(
        list(compress(lines, is_kept)),
        sorted({moved[at] for at in starts} - {moved[-1]}),
        marks={at: tuple(own) for at, own in marks.items() if own},
    )
