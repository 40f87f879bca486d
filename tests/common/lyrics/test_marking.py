import re
from collections import namedtuple
from itertools import pairwise

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import versemill
from harness import sample_songs
from versemill.common.lyrics.languages.english import ENGLISH
from versemill.common.lyrics.languages.marked_lines import cut_lines
from versemill.common.lyrics.rhyme.display.marking import LINKS, mark_rhymes, rhyme_runs
from versemill.common.lyrics.text.songs import Lyrics, packed

TEXTS = [song["lyrics"] for song in sample_songs()] + ["la la la\nna na na", "İstanbul, so cool"]


ScoredSong = namedtuple("ScoredSong", ["lines", "links"])


def mark_songs(songs, language):
    batch = packed([Lyrics(song.lines, []) for song in songs])
    runs = rhyme_runs(batch, pa.array([song.links for song in songs], LINKS), language)
    lines = cut_lines(batch.lines.to_pylist(), runs)
    return [lines[start:stop] for start, stop in pairwise(batch.song_start)]


def scored(text):
    row = versemill.score(text, detail=True, language="en")
    return ScoredSong(row["text_lines"], row["rhyme_links"] or [])


@given(st.lists(st.sampled_from(TEXTS), min_size=1, max_size=4))
def test_a_songs_marks_depend_on_no_other_song_and_keep_its_text(texts):
    songs = list(map(scored, texts))
    together = mark_songs(songs, ENGLISH)
    assert together == [mark_rhymes(*song, ENGLISH) for song in songs]
    for song, marked in zip(songs, together, strict=True):
        assert ["".join(text for text, _ in line) for line in marked] == song.lines


def test_a_link_that_points_outside_its_song_marks_nothing():
    link = {"line_a": 0, "word_a": 1, "line_b": 1, "word_b": 1, "score": 1, "kind": "perfect"}
    songs = [ScoredSong(["the cat"], [link]), ScoredSong(["the hat"], [])]
    assert mark_songs(songs, ENGLISH) == [[[("the cat", 0)]], [[("the hat", 0)]]]
    (joined,) = mark_songs([ScoredSong(["the cat", "the hat"], [link])], ENGLISH)
    assert joined == [[("the ", 0), ("cat", 1)], [("the ", 0), ("hat", 1)]]


@pytest.mark.parametrize(
    "cut", "a|way be|ware no|where a|ny|way be|tween be|yond pow|er draw|ing play|er".split()
)
def test_a_w_or_y_goes_with_the_syllable_that_says_it(cut):
    word = cut.replace("|", "")
    bounds = ENGLISH.syllable_bounds(word, cut.count("|") + 1)
    assert "|".join(word[start:end] for start, end in pairwise(bounds)) == cut


def test_a_figure_is_coloured_whole():
    lines = versemill.explain("I gave it all, 100%\nand then I couldn't pay the rent").lines
    assert [line[-1] for line in lines] == [("100%", 1), ("rent", 1)]


CUTS = """
    spa|ghet|ti re|a|li|ty su|per|star|dom's with|out some|one sweet|heart cry|ing qui|et rhy|thm
    lit|tle laugh|ing did|n't in|stead ach|ing run|ning some|thing week|end be|gun dis|co|ver
"""


@pytest.mark.parametrize("cut", CUTS.split())
def test_words_are_cut_where_a_reader_would(cut):
    word = cut.replace("|", "")
    bounds = ENGLISH.syllable_bounds(word, cut.count("|") + 1)
    assert "|".join(word[start:end] for start, end in pairwise(bounds)) == cut


@given(st.text("aeiouystlnrhgw'", min_size=1, max_size=12), st.integers(1, 6))
def test_any_word_has_a_bound_for_each_syllable_in_order(word, count):
    bounds = ENGLISH.syllable_bounds(word, count)
    assert bounds == sorted(bounds)
    assert (bounds[0], len(bounds), bounds[-1]) == (0, count + 1, len(word))


def colours_of_words(song):
    colours = {}
    for number, line in enumerate(mark_rhymes(*song, ENGLISH)):
        groups = [group for text, group in line for _ in text]
        for at, word in enumerate(re.finditer(r"\S+", song.lines[number])):
            colours[number, at] = set(groups[word.start() : word.end()]) - {0}
    return colours


@given(st.sampled_from(TEXTS))
def test_linked_words_have_colours_and_each_colour_has_a_link(text):
    song, linked = scored(text), set()
    colours = colours_of_words(song)
    for link in song.links:
        a, b = colours[link["line_a"], link["word_a"]], colours[link["line_b"], link["word_b"]]
        assert (a and b) or link["kind"] == "identical"
        linked |= a & b if link["kind"] != "identical" else set()
    assert linked == set().union(*colours.values())


def test_a_hyphenated_word_is_coloured_in_the_part_that_rhymes():
    link = {"line_a": 0, "word_a": 1, "line_b": 1, "word_b": 1, "score": 1, "kind": "perfect"}
    marked = mark_rhymes(["a night-time walk", "the light"], [link], ENGLISH)
    assert marked[0] == [("a ", 0), ("night", 1), ("-time walk", 0)]


def test_a_rhyme_of_two_syllables_has_one_colour():
    lines = versemill.explain("a paper cup of vapor\nand a favor for the rain").lines
    coloured = {text: group for line in lines for text, group in line if group}
    assert coloured["paper"] == coloured["vapor"] == coloured["favor"]
