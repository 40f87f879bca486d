import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import versemill
from harness import versemill as command
from versemill import Client, InputError


def listed(phrase, **options):
    return list(versemill.rhymes(phrase, **options).rhyme)


@pytest.mark.parametrize(
    ("phrase", "wanted", "unwanted"),
    [
        ("heart", "part start apart dark", "heart hearts are not what bart hart"),
        ("me", "see free be", "me lee dee tv"),
        ("finna", "dinner winner", "jinnah"),
        ("door hinge", "orange fringe storage", "hinge hinges"),
        ("Poet!", "know_it show_it", "poets"),
        ("know it", "poet show_it", "it knows_it"),
        ("bigger", "trigger", "nigger nigga"),
        ("blorf", "dwarf", ""),
    ],
)
def test_what_a_songwriter_expects(phrase, wanted, unwanted):
    found = {rhyme.replace(" ", "_") for rhyme in listed(phrase)}
    assert set(wanted.split()) <= found and not set(unwanted.split()) & found


def test_best_first_then_common_before_rare():
    found = listed("night", limit=400)
    order = [found.index(word) for word in ("right", "bright", "blight", "like")]
    assert order == sorted(order) and order[0] == 0
    assert found.index("knight") > found.index("tight")
    assert not any(" " in rhyme for rhyme in found)
    assert listed("night", limit=7) == listed("night")[:7]


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from("a it me door black money fire oh 99 zzz é да".split()), min_size=1)
)
def test_every_row_is_a_rhyme(words):
    phrase = " ".join(["we", *words])
    rows = versemill.rhymes(phrase, limit=20, language="en")
    assert list(rows) == ["rhyme", "score", "kind", "syllables"] and len(rows) <= 20
    assert rows.score.is_monotonic_decreasing and rows.rhyme.is_unique
    for rhyme, score, kind, _ in rows[:4].itertuples(index=False):
        verdict = versemill.rhyme(" ".join(phrase.split()[-5:]), rhyme, language="en")
        assert kind == verdict.kind and min(score, verdict.score) >= 0.5


@pytest.mark.parametrize(
    ("code", "phrase", "wanted"),
    [
        ("es", "corazón", "razón"),
        ("fr", "toujours", "amour"),
        ("ru", "любовь", "кровь"),
        ("de", "liebe", "diebe"),
    ],
)
def test_other_languages_are_told_by_their_words(code, phrase, wanted):
    assert wanted in listed(phrase) and listed(phrase) == listed(phrase, language=code)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["?!"], "needs a word"),
        (["愛"], "no word that can be said"),
        ([None], "must be text"),
        (["cat", 0], "limit"),
        (["cat", 5, "fi"], "known only for"),
    ],
)
def test_wrong_input(arguments, message):
    with pytest.raises(InputError, match=message):
        versemill.rhymes(*arguments)


def test_the_command_gives_the_calls_rows(tmp_path):
    command("rhymes", "door hinge", "--limit", 9, "--workers", 1, "-o", tmp_path / "a.parquet")
    wanted = versemill.rhymes("door hinge", 9)
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "a.parquet"), wanted)


def test_line_ends_of_a_catalog(tmp_path):
    songs = [
        "we keep the light up high\nand fly a kite (yeah)\n" + "it is all right\n" * 9,
        "[Verse]\nI want my kite\nand you all know it",
        "quiero volver a la casa de mi madre\nporque no tengo nada en mi bolsillo fright",
    ]
    pd.DataFrame({"lyrics": songs}).to_csv(path := tmp_path / "a.csv")
    out = command("rhymes", "night", "--from", path, "--limit", 2, "--workers", 1, "-o", "-").stdout
    assert [line.split(",")[0] for line in out.splitlines()] == ['"rhyme"', '"kite"', '"right"']
    run = Client().submit("rhymes", phrase="poet", catalog=path, workers=1)
    assert list(run.result().rhyme) == ["know it"] and run.status().rows_in == 3
