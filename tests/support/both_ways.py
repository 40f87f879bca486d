"""Cleaning that also checks the quick way, so that each test's examples try the signs too."""

from versemill.common.lyrics.text import cleaning
from versemill.common.lyrics.text.bulk import clean_all, songs_with, texts_with
from versemill.common.lyrics.text.lines import sung_lines
from versemill.common.lyrics.text.signs import signs_of
from versemill.common.lyrics.text.songs import packed
from versemill.common.runtime.arrow import from_texts

STEPS = [*cleaning.TIMED_FORMATS, *cleaning.TEXT_STEPS, *cleaning.LINE_STEPS]


def among_others(text):
    return clean_all([text, *["la"] * 9])[0]


def clean(text):
    song = cleaning.clean(text)
    assert song == among_others(text)
    for step in STEPS:
        check_signs(step, [cleaning.plain_text(text)])
    return song


def check_signs(step, texts):
    """Return on how many it acts. Each step is tried alone, as another's signs could hide a gap."""
    if step in cleaning.LINE_STEPS:
        songs = sung_lines(from_texts(texts))
        acted_on = [song for song in songs if step(song.lines) is not song.lines]
        shown = songs_with(signs_of([step]), packed(acted_on)) if acted_on else []
    else:
        acted_on = [text for text in texts if step(text) not in (text, False)]
        shown = texts_with(signs_of([step]), from_texts(acted_on), acted_on) if acted_on else []
    assert [one for one, has_sign in zip(acted_on, shown, strict=True) if not has_sign] == []
    return len(acted_on)
