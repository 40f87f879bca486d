import runpy
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from versemill.common.lyrics.languages.english import ENGLISH, WEIGHTS
from versemill.common.lyrics.languages.lexicon.file_format import GUESSES
from versemill.common.lyrics.languages.lexicon.packed_arrays import holds, read_arrays
from versemill.common.lyrics.languages.lexicon.word_table import WordTable, word_arrays
from versemill.common.lyrics.languages.registry import LANGUAGES

TOOL = Path(__file__).parents[4] / "tools" / "build_lexicons.py"


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_lexicon_is_what_its_rules_give(code):
    for file, arrays in runpy.run_path(str(TOOL))["built"](code).items():
        assert holds(file, arrays), f"run tools/build_lexicons.py {code}"


def test_a_guess_is_the_same_among_many_words_as_alone():
    shipped = read_arrays(WEIGHTS.with_name(GUESSES))["words"].tobytes().decode().split("\0")[::500]
    words, lexicon = [*shipped, "blorfle", "語", "99999"], ENGLISH.lexicon()
    together = lexicon.completed(words, lexicon.listed(words), np.ones(len(words), bool))
    alone = lexicon.guess_anew(words)
    sounds, spans = together.listed.tobytes() + together.guessed.tobytes(), together.rows.tolist()
    assert [sounds[start:end] for start, end, *_ in spans] == [guess[0] for guess in alone]
    assert (together.rows["row"][:-3] >= 0).all() and not lexicon.listed(words)["end"].any()
    assert together.rows[["traits", "zipf", "valence"]].tolist() == [one[1:] for one in alone]


WORDS = st.lists(st.text("abя語🎵'", max_size=4), unique=True)


@given(WORDS, WORDS)
def test_a_table_finds_its_words_and_no_others(listed, others):
    table, asked = WordTable(word_arrays(list(map(str.encode, listed)))), others + listed
    wanted = [listed.index(word) if word in listed else -1 for word in asked]
    assert table.rows(asked).tolist() == list(map(table.row, asked)) == wanted
    assert table.words(table.rows(listed)) == listed
