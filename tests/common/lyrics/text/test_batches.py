"""A batch gives what its songs give alone, and shortcuts what the plain ways give."""

import random
import re
import runpy
from functools import cache
from itertools import product
from pathlib import Path

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from versemill.common.lyrics.text.cleaning import clean, clean_one, pipeline
from versemill.common.lyrics.text.labels import marks, repeats
from versemill.common.lyrics.text.sieve import Triggers
from versemill.common.lyrics.text.songs import Lyrics, Mark, MarkKind, packed
from versemill.common.lyrics.text.tokens import words
from versemill.common.lyrics.text.tokens.corpus import intern
from versemill.common.lyrics.text.tokens.hyphens import rejoined
from versemill.common.lyrics.text.tokens.masks import masked_word
from versemill.common.lyrics.text.tokens.splitting import split
from versemill.common.lyrics.text.utf8 import matching

SUNG = [f"the kettle hums its number {word} tune" for word in "one two three four five six".split()]
OTHER = [f"чайник поёт {word} раз" for word in "один два три четыре пять шесть".split()]
TRANSLATED = [
    *("\n".join(map(form.format, SUNG, OTHER)) for form in ("{} / {}", "{} ({})", "{}\n{}")),
    *(
        "\n".join([*SUNG, "", heading, *OTHER])
        for heading in ("[Translation]", "Russian TRANSLATION:", "Перевод песни", "Romaji", "번역")
    ),
]


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings_in(list(value.values()))
    elif isinstance(value, list | tuple):
        yield from (string for item in value for string in strings_in(item))
    else:
        for mark in getattr(value, "pytestmark", []):
            yield from strings_in(mark.args[1:])


@cache
def examples():
    """The texts that the tests beside this file list, as stuff for more noise."""
    files = set(Path(__file__).parent.glob("test_*.py")) - {Path(__file__)}
    modules = (runpy.run_path(str(file)) for file in files)
    own = (value for module in modules for name, value in module.items() if name[0] != "_")
    return sorted({text for text in strings_in([*own, TRANSLATED]) if len(text) < 2000})


@cache
def fragments():
    """The words and marks that the patterns themselves hold, and unusual characters."""
    patterns = [marks._LABEL.pattern, marks._OTHER_LABEL.pattern, repeats.PATTERN]
    found = {word for one in patterns for word in re.findall(r"[^\W\d]+|[^\w\\]", one)}
    return sorted(found)


MARKS = [
    *"[]{}()<>:/|.-*_= \n\n\t\x0b\x1f\x85\xa0\u2005\u2028\u3000x×X12🎵…é語",
    "2nd ",
    "00:12",
]


def noisy_song(rng):
    def scrap():
        parts = (
            rng.choice(rng.choice([MARKS, MARKS, fragments()])) for _ in range(rng.randint(1, 4))
        )
        return rng.choice([str, str, str.upper, str.title])("".join(parts))

    lines = rng.choice([SUNG + SUNG[:2], rng.choice(examples()).split("\n")]).copy()
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(lines)), rng.choice(rng.choice(examples()).split("\n"))
        cut = rng.randint(0, len(lines[at]))
        lines[at] = rng.choice(
            [
                scrap(),
                scrap(),
                other,
                lines[at] + scrap(),
                lines[at][:cut] + scrap() + lines[at][cut:],
            ]
        )
    return "\n".join(lines)


@cache
def noisy_songs():
    rng = random.Random(0)
    # Short songs always take the steps, so each example also stands at the edges of a longer one.
    framed = ["\n".join(lines) for one in examples() for lines in ([one, *SUNG], [*SUNG, one])]
    return [*examples(), *framed, *(noisy_song(rng) for _ in range(4000))]


def test_a_song_is_cleaned_alike_alone_and_among_others():
    assert len(examples()) > 300
    songs = noisy_songs()[::10]
    assert list(clean(pa.array(songs))) == list(map(clean_one, songs))


def test_marks_stand_in_order_inside_their_songs():
    for song in clean(noisy_songs()):
        places = [(at, mark.word) for at, own in song.marks.items() for mark in own]
        assert places == sorted(places)
        assert all(word <= len([*song.lines, ""][at].split()) for at, word in places)


def test_the_search_for_marks_passes_no_row_that_has_one():
    rows = {row.strip() for text in noisy_songs() for row in text.splitlines() if "[" not in row}
    trigger = Triggers(marks.ROW_TRIGGER)
    passed = {row for row in rows if row and not trigger.found_in(f"{row}\n")}
    assert 1000 < len(passed) < len(rows) - 1000
    for row in passed:
        assert marks.read_row(row, True) == (row, (), False)


def test_any_kind_of_space_becomes_a_plain_one_or_ends_a_line():
    for space in filter(str.isspace, map(chr, range(0x10000))):
        assert " ".join(clean_one(f"the kettle{space}hums").lines) == "the kettle hums"


def test_few_strings_are_matched_as_many_are():
    strings = pa.array(["", "ab", "Яb", "a\nb", "語1"] * 100)
    for pattern in r"^\p{L}b$", r"\d$", "^$":
        assert matching(strings[:5], pattern).tolist() == matching(strings, pattern)[:5].tolist()


def test_triggers_spare_no_song_a_step_that_would_change_it(monkeypatch):
    spared = list(clean(noisy_songs()))
    monkeypatch.setattr(pipeline._TRIGGERS, "found_in", lambda _: range(4))
    monkeypatch.setattr(pipeline, "_search_lines", lambda _, found: found.fill(True))
    assert list(clean(noisy_songs())) == spared


ATOMS = r"a я ' \d \w \W \s \S \[ \u044f [^\W\d_] [^\s\]] [*+(] (?:a|1) (?P<n{}>a) (?i:Я)".split()
COUNTS = ["", "", *"* + ? *+ ++ ?+ *? {{2}} {{0,2}} {{1,2}}+".split()]
TESTS = r"^ $ \b (?=a) (?!(?:a|\))) (?<=\d) (?<![^\s(])".split()
PARTS = st.tuples(st.sampled_from(ATOMS), st.sampled_from(COUNTS)).map("".join)


@given(st.lists(PARTS | st.sampled_from(TESTS), min_size=1, max_size=4))
def test_a_trigger_is_found_wherever_python_finds_it(parts):
    pattern = "".join(part.format(number) for number, part in enumerate(parts))
    trigger = Triggers(pattern)
    for text in map("".join, product("aяЯ1٣_' \n\x1c\xa0[(", repeat=2)):
        assert trigger.found_in(text) or not re.search(pattern, text, re.MULTILINE)
    assert not Triggers(f"{pattern}#").found_in("a1 я")


def test_marks_are_kept_with_their_places():
    song = clean_one("[Hook: Ann]\nv1: we go (x2) on [?]\n\nVerse 2: and [so do you] now\n[x3]")
    assert song.lines == ["we go on", "and so do you now"]
    assert [(at, mark) for at, own in song.marks.items() for mark in own] == [
        (0, Mark(MarkKind.LABEL, "Hook: Ann")),
        (0, Mark(MarkKind.VOICE, "v1:")),
        (0, Mark(MarkKind.REPEAT, "x2", 2, is_in_line=True)),
        (0, Mark(MarkKind.NOTE, "?", 3, is_in_line=True)),
        (1, Mark(MarkKind.GAP)),
        (1, Mark(MarkKind.LABEL, "Verse 2:", is_in_line=True)),
        (1, Mark(MarkKind.NOTE, "so do you", 1, 3, is_in_line=True)),
        (2, Mark(MarkKind.REPEAT, "x3")),
    ]


@given(st.lists(st.text("ab() .я", max_size=24), max_size=12))
def test_pieces_and_closing_asides_are_those_of_a_plain_split(lines):
    pieces, line_start, asides = split(pa.array(lines, pa.string()))
    found = pieces.to_pylist()
    assert len(pieces.dictionary) == len(set(found))
    for at, line in enumerate(lines):
        assert found[line_start[at] : line_start[at + 1]] == line.split(" ")
        assert asides[at] == re.search(r"( \([^()]*\)\.*)*$", line)[0].count(" ")


@st.composite
def lyrics(draw):
    lines = draw(st.lists(st.text("aя", min_size=1), max_size=3))
    starts = [at for at in range(len(lines)) if not at or draw(st.booleans())]
    own = st.lists(
        st.builds(Mark, st.sampled_from(MarkKind), st.text("ab", max_size=1)), min_size=1
    )
    marks = draw(st.dictionaries(st.integers(0, len(lines)), own.map(tuple)))
    return Lyrics(
        lines, starts, notes=draw(st.lists(st.just("a"))), marks=dict(sorted(marks.items()))
    )


@given(st.lists(st.tuples(lyrics(), st.none() | lyrics()), max_size=6))
def test_a_batch_with_songs_replaced_has_their_lines(pairs):
    others = {at: new for at, (_, new) in enumerate(pairs) if new}
    songs = packed([old for old, _ in pairs]).replaced(dict(reversed(others.items())))
    assert list(songs) == [new or old for old, new in pairs]
    assert songs.lines.to_pylist() == [line for song in songs for line in song.lines]
    assert list(songs[::-2]) == list(songs)[::-2]


def test_more_distinct_words_than_songs_have_still_fit():
    many = [chr(0x430 + one % 32) + chr(0x430 + one // 32) for one in range(1024)]
    assert intern([Lyrics([" ".join(many)], [0])]).words == many


@given(
    st.lists(st.sampled_from([*"aeoybhfwstAé1-----.!'(“…—$@*+&/", "oh", "ck"]), max_size=9).map(
        "".join
    )
)
def test_the_shortcuts_to_a_pieces_words_agree_with_the_pattern(piece):
    if not masked_word(piece.lower()):
        assert list(words.words_of(piece)) == words._WORD("é").findall(rejoined(piece))
