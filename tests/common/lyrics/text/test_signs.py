"""The quick ways through a text give what the plain ones give."""

import random
import re
import runpy
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from both_ways import STEPS, check_signs
from versemill.common.lyrics.text import cleaning, labels, words
from versemill.common.lyrics.text.bulk import clean_all
from versemill.common.lyrics.text.corpus import intern
from versemill.common.lyrics.text.hyphens import rejoined
from versemill.common.lyrics.text.masks import masked_word
from versemill.common.lyrics.text.pieces import split
from versemill.common.lyrics.text.signs import loosened, signs_of
from versemill.common.lyrics.text.songs import Lyrics, packed
from versemill.common.runtime.arrow import from_texts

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
    modules = [labels, *map(import_module, {step.__module__ for step in STEPS})]
    patterns = (getattr(one, "pattern", "") for module in modules for one in vars(module).values())
    found = {word for one in patterns for word in re.findall(r"[^\W\d]+|[^\w\\]", one)}
    return sorted(found)


MARKS = [
    *"[]{}()<>:/|.-*_= \n\n\t\x0b\x1f\x85\xa0\u2005\u2028\u3000x×X12٣𝟚🎵İſ…é語",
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


def check(texts):
    for text, song in zip(texts, clean_all(texts), strict=True):
        assert song == cleaning.clean(text), text


@cache
def noisy_songs():
    rng = random.Random(0)
    # Short songs always take the steps, so each example also stands at the edges of a longer one.
    framed = ["\n".join(lines) for one in examples() for lines in ([one, *SUNG], [*SUNG, one])]
    return [*examples(), *framed, *(noisy_song(rng) for _ in range(10_000))]


@cache
def plain_texts():
    return list(map(cleaning.plain_text, noisy_songs()))


def test_a_song_is_cleaned_alike_alone_and_among_others():
    assert len(examples()) > 300
    check(noisy_songs())


@pytest.mark.parametrize("step", STEPS)
def test_a_step_acts_only_where_its_own_signs_are(step):
    assert check_signs(step, plain_texts()) > 5


def test_every_label_is_cleaned_alike_in_every_form():
    names = {*re.findall(r"[^\W\d]{3,}", labels._LABEL.pattern), "sax solo", "guitar solo"}
    starts = [
        "",
        "pre",
        "Pre ",
        "post-",
        "1st ",
        "2. ",
        "٣.",
        "Repeat ",
        "(",
        "** ",
        "пред",
        "[a b c ",
    ]
    ends = ["", ":", " 2", " x2", " (2x)", ") la", "]"]
    lines = [
        a + case(b) + c for a in starts for b in names for c in ends for case in (str, str.upper)
    ]
    check(["\n".join([*SUNG[:3], line, *SUNG[3:]]) for line in lines])


def test_a_step_without_signs_is_refused():
    with pytest.raises(KeyError):
        signs_of([*STEPS, str.strip])


def test_a_pattern_that_re2_reads_otherwise_is_refused():
    assert loosened(r"\*+[*+]++(?!a)\d") == r"\*+[*+]+\p{Nd}"
    with pytest.raises(ValueError, match="RE2"):
        loosened(r"a\w")


@given(st.lists(st.text("ab() .я", max_size=24), max_size=12))
def test_pieces_and_closing_asides_are_those_of_a_plain_split(lines):
    pieces, line_start, asides = split(from_texts(lines))
    found = pieces.to_pylist()
    assert len(pieces.dictionary) == len(set(found))
    for at, line in enumerate(lines):
        assert found[line_start[at] : line_start[at + 1]] == line.split(" ")
        assert asides[at] == re.search(r"( \([^()]*\)\.*)*$", line)[0].count(" ")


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


def test_songs_come_back_as_they_were_packed():
    songs = [
        Lyrics(["a b", "я"], [0, 1]),
        Lyrics([], [], "no lyrics"),
        Lyrics(["c"], [0], "", True),
    ]
    assert list(packed(songs)) == songs
    assert list(packed(songs)[::-1]) == songs[::-1]
    assert list(packed(songs).replaced({1: songs[0]})) == [songs[0], songs[0], songs[2]]
