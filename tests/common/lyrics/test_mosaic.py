import pytest

import versemill


@pytest.mark.parametrize(
    "pair", ["platform/clap for him", "transform/dance for them", "outlaws/out for us"]
)
def test_a_phrase_may_be_said_as_one_word(pair):
    word, phrase = pair.split("/")
    found = versemill.rhyme(word, phrase)
    assert found.score >= 0.5 and found.kind != "perfect"
    assert versemill.rhyme(phrase, word).score == found.score


@pytest.mark.parametrize("pair", ["storm/clap for him", "platform/look for him", "cat/for him"])
def test_but_its_stress_must_rhyme_too(pair):
    assert versemill.rhyme(*pair.split("/")).score < 0.5
