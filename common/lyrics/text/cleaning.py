"""Turns lyrics as scraped into the lines that are sung. `bulk` does the same for many songs."""

from collections.abc import Callable, Sequence

from ...runtime.kernel import Flags, Ints
from .characters import mend_characters
from .chords import remove_chords
from .credits import without_credits
from .flattened import split_at_separators, unpack_list
from .labels import HAS_WORD, mend_line
from .lrc import is_timed, without_stamps
from .page_noise import remove_page_noise
from .placeholders import LONGEST_PLACEHOLDER, placeholder_kind
from .punctuated import punctuated_lines
from .songs import Lyrics as Lyrics
from .subtitles import cue_text, is_subtitles
from .translations import without_appended, without_beside, without_interleaved
from .voices import without_voice_marks

_PLACEHOLDER_LINES = 5
# Each of the following declares its signs with `needs`.
TIMED_FORMATS = {is_subtitles: cue_text, is_timed: without_stamps}
TEXT_STEPS = (remove_chords, split_at_separators, without_appended)
# Each returns the list it was given, or one as long with what is not sung taken out.
Step = Callable[[list[str]], list[str]]
_TIMED_STEPS = (without_credits, without_voice_marks, without_beside)
# Lines that have each their own time are all sung, in whatever language.
LINE_STEPS = (*_TIMED_STEPS, without_interleaved)


def clean(text: str) -> Lyrics:
    with_labels, steps = labelled(plain_text(text))
    return finished(_sung_lines(with_labels), steps, text)


def plain_text(text: str) -> str:
    """Without escapes, markup and the words of the page around it."""
    return remove_page_noise(mend_characters(unpack_list(text)))


def labelled(text: str) -> tuple[str, Sequence[Step]]:
    """A plain text with its labels still in it, and the steps that its lines have yet to take."""
    steps: Sequence[Step] = LINE_STEPS
    for has_format, read in TIMED_FORMATS.items():
        if has_format(text):
            text, steps = read(text), _TIMED_STEPS
            break
    for step in TEXT_STEPS:
        text = step(text)
    return text, steps


def finished(song: Lyrics, steps: Sequence[Step], written: str) -> Lyrics:
    """Besides taking the steps, this may change only a song that `is_short_or_sparse`."""
    if absence := _absence(song.lines):
        return Lyrics([], [], absence)
    for step in steps:
        if (lines := step(song.lines)) is not song.lines:
            song = _edited(song, lines)
    if not song.lines:
        said = remove_page_noise(mend_characters(written)).lower()  # A page's title does not count.
        return Lyrics([], [], "instrumental" if "instrumental" in said else "no lyrics")
    if absence := _absence(song.lines):
        return Lyrics([], [], absence)
    return restored(single_spaced(song))


def is_short_or_sparse(lines: Ints, stanzas: Ints) -> Flags:
    """By how many of each some songs have."""
    flags: Flags = (lines <= _PLACEHOLDER_LINES) | (lines == stanzas)
    return flags


def single_spaced(song: Lyrics) -> Lyrics:
    """Double-spaced text has no stanzas of one line each."""
    return Lyrics(song.lines, [0]) if len(song.stanza_starts) == len(song.lines) > 3 else song


def restored(song: Lyrics) -> Lyrics:
    """A song without line breaks gets the lines that its punctuation marks."""
    lines = punctuated_lines(song.lines[0]) if len(song.lines) == 1 else []
    return Lyrics(lines, [0], restored=True) if lines else song


def _absence(lines: list[str]) -> str:
    if len(lines) > _PLACEHOLDER_LINES or len(whole := " ".join(lines)) > LONGEST_PLACEHOLDER:
        return ""
    return placeholder_kind(whole)


def _edited(song: Lyrics, lines: list[str]) -> Lyrics:
    """The song with `lines` in the place of its own. Those left without words are dropped."""
    edited, starts, starts_stanza = Lyrics([], []), set(song.stanza_starts), False
    for at, line in enumerate(lines):
        starts_stanza |= at in starts
        if HAS_WORD.search(line):
            if starts_stanza:
                edited.stanza_starts.append(len(edited.lines))
            edited.lines.append(line)
            starts_stanza = False
    return edited


def _sung_lines(text: str) -> Lyrics:
    song, starts_stanza = Lyrics([], []), True
    for written in text.splitlines():
        line, starts_stanza = mend_line(written, starts_stanza)
        if line:
            if starts_stanza:
                song.stanza_starts.append(len(song.lines))
            song.lines.append(line)
            starts_stanza = False
    return song
