from types import SimpleNamespace

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from versemill.common.lyrics.form.sections.excerpts import excerpts as excerpts_of
from versemill.common.lyrics.form.songs import form_of

ONE, TWO, THREE = (
    "I keep the light\nawake all night",
    "you take the train\nand run from rain",
    "we sing it slow\nand let it go",
)


def excerpts(text, artist, title, by):
    form = form_of([text], "en", repeats="written")
    found = excerpts_of(form.songs, form.sections, [artist or ""], [title or ""], by)
    rows = zip(pa.table(found.names).to_pylist(), found.lyrics, strict=True)
    return [SimpleNamespace(**names, lyrics=lyrics) for names, lyrics in rows]


def sections(text, artist="Lead", title="Song"):
    found = excerpts(text, artist, title, "section")
    return [(one.section, one.performer, one.lyrics.text()) for one in found]


def performers(text, artist="Lead", title="Song"):
    return {one.performer: one.lyrics.text() for one in excerpts(text, artist, title, "performer")}


@pytest.mark.parametrize(
    ("label", "part", "performer"),
    [
        ("[Verse 2: Ann & Bo]", "Verse 2", "Ann & Bo"),
        ("[Verse 2: Ann, Bo, and Cy]", "Verse 2", "Ann, Bo & Cy"),
        ("[Verse 2 - Ann]", "Verse 2", "Ann"),
        ("[Verse 2-Ann]", "Verse 2", "Ann"),
        ("[Verse 2 (Ann)]", "Verse 2", "Ann"),
        ("[Verse 2] [Ann]", "Verse 2", "Ann"),
        ("[Verse 2]\n[Ann]", "Verse 2", "Ann"),
        ("[Ann]\n[Verse 2]", "Verse 2", "Ann"),
        ("[Ann - Verse 2]", "Verse 2", "Ann"),
        ("[Verse 2: Ann and (Bo)]", "Verse 2", "Ann"),
        ("[verse 2: ann lee]", "verse 2", "ann lee"),
        ("[Verse 2: j-hope w/ Bo]", "Verse 2", "j-hope & Bo"),
        ("[Verse 2: 50 Cent x2]", "Verse 2", "50 Cent"),
        ("[Verse 2: Ann X]", "Verse 2", "Ann X"),
        ("[Veres 2]", "Veres 2", "Lead"),
        ("(Verse Two: Ann)", "Verse Two", "Ann"),
        ("Verse 2: Ann", "Verse 2", "Ann"),
        ("[Ann]", "Section 2", "Ann"),
        ("[A]", "Section 2", "A"),
        ("[Ann Lee:]", "Section 2", "Ann Lee"),
        ("Ann Lee:", "Section 2", "Ann Lee"),
        ("[Spoken by Ann]", "Spoken", "Ann"),
        ("Hook:", "Hook", "Lead"),
        ("--Chorus--", "Chorus", "Lead"),
        ("[Chorus x2]", "Chorus", "Lead"),
        ("[Chorus: 2x]", "Chorus", "Lead"),
        ("[Chorus (x2): Ann]", "Chorus", "Ann"),
        ("[Chorus: repeat]", "Chorus", "Lead"),
        ("[Chorus/Outro]", "Chorus/Outro", "Lead"),
        ("[Final Chorus]", "Final Chorus", "Lead"),
        ("[Outro: Spoken]", "Outro", "Lead"),
        ("[Outro: Guitar solo]", "Outro", "Lead"),
        ("[Part II: The Flood]", "Part II", "Lead"),
        ("[Part 2: Anna]", "Part 2", "Anna"),
        ("### Verse 2", "Verse 2", "Lead"),
        ("R:", "Refrain", "Lead"),
        ("[II]", "Verse II", "Lead"),
        ("Куплет 1", "Куплет 1", "Lead"),
        ("[Припев: Аня и Боря]", "Припев", "Аня & Боря"),
        ("Бридж:", "Бридж", "Lead"),
        ("[Pre-Coro: Ana y Luis]", "Pre-Coro", "Ana & Luis"),
        ("[Couplet 1 : Anne]", "Couplet 1", "Anne"),
        ("[Pós-Refrão: Ana]", "Pós-Refrão", "Ana"),
        ("[Zwrotka 2: Ania]", "Zwrotka 2", "Ania"),
        ("[Ubeti 2: Asha]", "Ubeti 2", "Asha"),
        ("[Verse 2: Tyler, The Creator & Ann]", "Verse 2", "Tyler, The Creator & Ann"),
    ],
)
def test_labels(label, part, performer):
    assert sections(f"[Verse 1]\n{ONE}\n\n{label}\n{TWO}") == [
        ("Verse 1", "Lead", ONE),
        (part, performer, TWO),
    ]


@pytest.mark.parametrize(
    "note",
    [
        "[Produced by Ann & Bo]",
        "[Prod. Ann]",
        "[Music: Ann, Lyrics: Bo]",
        "[Guitar solo]",
        "[Guitar Solo: Ann]",
        "[Instrumental Break]",
        "[Laughter]",
        "[Whistling]",
        "[Deluxe Edition]",
        '[Letra de "Sol"]',
        "[feat. Ann]",
        "[?]",
        "[x2]",
        "[coughs loudly]",
    ],
)
def test_notes_name_no_performer(note):
    assert list(performers(f"{note}\n{ONE}\n\n{note}\n{TWO}")) == ["Lead"]


@pytest.mark.parametrize(
    ("artist", "written", "wanted"),
    [
        ("Salt, Sand & Sea", "Salt, Sand and Sea & Ann", ["Salt, Sand & Sea", "Ann"]),
        ("Lead", "Ann & The Larks", ["Lead", "Ann & The Larks"]),
        ("Lead", "Lead & The Larks", ["Lead", "The Larks"]),
        ("Lead", "Ann Lee, Jr. & Bo", ["Lead", "Ann Lee, Jr.", "Bo"]),
        ("lee, ann", "Ann Lee", ["lee, ann"]),
        ("Jo-Z", "JO Z", ["Jo-Z"]),
        ("Annabel Lee", "Annabel", ["Annabel Lee"]),
        ("Lil Bo", "Bo", ["Lil Bo"]),
        ("Annabel Lee", "Annabel Lee & Annabel", ["Annabel Lee", "Annabel"]),
        ("Lead feat. Ann", "Ann", ["Lead", "Ann"]),
        ("Drop Dead", "Drop Dead", ["Drop Dead"]),
        (None, "Ann", [None, "Ann"]),
    ],
)
def test_names(artist, written, wanted):
    assert list(performers(f"[Verse 1]\n{ONE}\n[Verse 2: {written}]\n{TWO}", artist)) == wanted


def test_shared_sections_count_for_each():
    wanted = {"Ann": f"{ONE}\n\n{THREE}", "Bo": f"{TWO}\n\n{THREE}"}
    for both in ("Ann & Bo", "Both", "All", "Ann, Both"):
        song = f"[Verse 1: Ann]\n{ONE}\n[Verse 2: Bo]\n{TWO}\n[Chorus: {both}]\n{THREE}"
        assert performers(song, "Ann") == performers(song, "Ann & Bo") == wanted


def test_where_sections_end():
    assert sections(f"{ONE}\n\n{TWO}") == [("Section 1", "Lead", ONE), ("Section 2", "Lead", TWO)]
    assert sections(f"[Verse: Ann]\n{ONE}\n\n[Laughs]\n{TWO}") == [
        ("Verse", "Ann", f"{ONE}\n\n{TWO}")
    ]
    assert sections(f"[Hook: Ann]\n{ONE}\n\n{TWO}\n\n[Hook: Ann]\n\n{THREE}") == [
        ("Hook", "Ann", ONE),
        ("Section 2", "Lead", TWO),
        ("Section 3", "Lead", THREE),
    ]
    spaced = f"[Hook: Ann]\n{ONE}\n{TWO}".replace("\n", "\n\n")
    assert sections(spaced) == [("Hook", "Ann", f"{ONE}\n{TWO}")]


def test_a_line_that_resembles_a_cue_is_sung():
    song = f"{ONE}\n\nListen:\n{TWO}\n\n(Caroline)\n{THREE}"
    assert performers(song) == {"Lead": song}
    assert performers(song, title="Song (feat. Caroline)")["Caroline"] == THREE


def test_voices_that_take_turns():
    song = "Ann: I keep the light\nBo: awake all night\nand day\nAnn: you run\nBo: from rain"
    assert performers(song) == {
        "Ann": "I keep the light\n\nyou run",
        "Bo": "awake all night\nand day\n\nfrom rain",
    }


def test_labels_in_a_song_without_line_breaks():
    song = "[Verse 1] I keep [?] it [Verse 2: Ann] you run [Bo] we sing Chorus: go on (Bridge) so"
    assert sections(song) == [
        ("Verse 1", "Lead", "I keep it"),
        ("Verse 2", "Ann", "you run"),
        ("Verse 2", "Bo", "we sing"),
        ("Chorus", "Lead", "go on"),
        ("Bridge", "Lead", "so"),
    ]
    assert performers(song)["Lead"] == "I keep it\n\ngo on\n\nso"


def test_a_page_and_its_credits():
    song = f"3 ContributorsSong Lyrics[Hook: Ann]\n{ONE}You might also like[Verse]\n{TWO}\n"
    assert performers(song + "Written by Cy Young7Embed") == {"Ann": ONE, "Lead": TWO}


LABELS = ["", "[Chorus]", "[Verse 1: Ann & Bo]", "[Bo]", "Hook:", "[Guitar solo]", "[x2]", "[All]"]


@given(st.lists(st.sampled_from([*LABELS, ONE, TWO, THREE]), max_size=12), st.booleans())
def test_sections_hold_every_word_once(lines, is_unbroken):
    text = "\n".join(lines)
    text = text.replace("\n", " ") if is_unbroken else text
    found = [line for one in excerpts(text, "Lead", "", "section") for line in one.lyrics.lines]
    assert " ".join(found) == " ".join(form_of([text], "en", repeats="written").songs[0].lines)


@given(st.lists(st.sampled_from([*"[](){}:&,-\n\n x2", "Verse", "Ann", "the", "Hook", "All"])))
def test_any_text_has_a_row(pieces):
    text = "".join(pieces)
    assert excerpts(text, text, text, "section") and excerpts(text, None, None, "performer")
