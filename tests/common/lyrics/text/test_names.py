import pytest
from hypothesis import given
from hypothesis import strategies as st

from versemill.common.lyrics.text.names import artist_key, credited_keys, name_key, title_key


@pytest.mark.parametrize(
    "spellings",
    [
        ["Beyoncé", "BEYONCE", "Beyonce\u0301 feat. Jay-Z", "Beyoncé (Ft. JAY Z)"],
        ["The Beatles", "Beatles", "Beatles, The"],
        ["Simon & Garfunkel", "simon and garfunkel"],
        ["A$AP Rocky", "ASAP Rocky"],
        ["P!nk", "Pink"],
        ["MØ", "Mo"],
        ["Tyler, The Creator", "Tyler The Creator"],
    ],
)
def test_one_artist(spellings):
    assert len(set(map(artist_key, spellings))) == 1


def test_different_artists():
    names = ["!!!", "?", "The The", "Little Feat", "Little", "Simon & Garfunkel", "Simon"]
    names += ["バンド", "ハント", "किशोर", "केशर"]
    assert len(set(map(artist_key, names))) == len(names)


def test_a_credit_names_its_lead_first():
    assert credited_keys("Ana Ré, The Owls & Bo feat. Cy") == ["anare", "owls", "bo", "cy"]


@pytest.mark.parametrize(
    "note",
    [
        " - 2011 Remaster",
        " - Remastered 2009",
        " (feat. Bo) - Radio Edit",
        " [Ft. Bo & Cy]",
        " feat. Bo",
        " (with Bo)",
        " - Live at the Mill, 1971",
        " (Live)",
        " (Bo's Version) (From The Vault)",
        ' - From "A Film"',
        " – Mono / 2004 Digital Remaster",
    ],
)
def test_editions_of_one_song(note):
    assert title_key(f"DON’T STÖP{note}") == title_key("Don't Stop")


def test_different_songs():
    notes = ["", " (Part 2)", " - Part 1", " (Reprise)", " (Live Forever)", " with Me", " - II"]
    titles = [f"Stay{note}" for note in notes] + ["Live", "Remix", "(Remix) ?", "Mono"]
    assert len(set(map(title_key, titles))) == len(titles)


@given(st.text("aÉß$!&-([)] .", min_size=1).filter(str.strip))
def test_a_name_always_has_a_key_whatever_its_case(name):
    for key in (name_key, artist_key, title_key):
        assert key(name) and key(name) == key(f" {name.upper()} ")
