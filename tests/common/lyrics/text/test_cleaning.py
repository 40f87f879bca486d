import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from versemill.common.lyrics.text.cleaning import clean_one as clean
from versemill.common.lyrics.text.labels.run_in import with_run_in_labels
from versemill.common.lyrics.text.songs import packed
from versemill.common.lyrics.text.tokens.context import reread_line
from versemill.common.lyrics.text.tokens.corpus import intern
from versemill.common.lyrics.text.tokens.words import words_of

ONE, TWO = "I don't sleep", "Count the sheep"


@pytest.mark.parametrize(
    "text",
    [
        f"12 ContributorsTranslationsEspañolРусскийMy Song Lyrics[Verse 1]\n{ONE}\n{TWO}123Embed",
        f"1 ContributorMy Song Lyrics{ONE}\n{TWO}Embed",
        f"12 Contributors\n{ONE}\n{TWO}\n1.2KEmbed",
        f"12 Contributors\nTranslations\nEspañol\nMy Song Lyrics\n{ONE}\n{TWO}",
        f"My Song Lyrics\n{ONE}\n{TWO}7EmbedShare URLCopyEmbedCopy",
        f"My Song Lyrics\n[Intro]\n{ONE}\n{TWO}",
        f"3 ContributorsMy Song LyricsA song about sleep… Read More \n{ONE}\n{TWO}",
        f"{ONE}\nYou might also like{TWO}",
        f"{ONE}You might also like{TWO}",
        f"{ONE}\nYou might also like\n{TWO}",
        f"{ONE}\nSee The Band LiveGet tickets as low as $1,040You might also like[Hook]\n{TWO}",
        f"{ONE}\n{TWO}See A LiveGet tickets as low as $You might also like4Embed",
        f"[Verse 1: Tin Orchard & Low Ceiling]\n{ONE} [?]\n\n[Chorus][x2]\n{TWO} (x4)",
        f"Verse One: Tin Orchard\n{ONE}\n(Repeat Chorus)\nChorus: {TWO}\n{{Guitar Solo}}",
        f"CHORUS x2\n{ONE}\n\nBridge\n{TWO}\n---\nПрипев:",
        f"[ar:Someone]\n[00:01.50] {ONE}\n[00:07.72]<00:07.72>Count <00:08.10>the sheep",
        f"I don’t slеер\n{TWO}",
        f"I donâ€™t sleep\n{TWO}",
        f"I\u2005don&#39;t\u00a0 sleep\u200b<br />\n<i>{TWO}</i>",
        f"{ONE}<BR>{TWO}",
        f"{ONE}\\n{TWO}",
        f"\x1b[31m{ONE}\x1b[0m\r{TWO}\x00",
    ],
)
def test_noise_is_removed(text):
    assert clean(text).lines == [ONE, TWO]


@pytest.mark.parametrize(
    "page",
    [
        "12 ContributorsTranslationsEspañolMy Song Lyrics[Verse 1]\n{}\n{}123Embed",
        "My Song Lyrics{}\nYou might also like{}Embed",
        "My Song Lyrics\n{}\n{}!Embed",
        "12 Contributors\n{}\n{}\n1.2KEmbed",
        "12 Contributors\nTranslations\nMy Song Lyrics\n{}\n{}",
        "3 ContributorsMy Song LyricsA song about sleep… Read More \n{}\n{}",
        "{}\nSee The Band LiveGet tickets as low as $40You might also like\n{}7Embed",
    ],
)
def test_a_page_in_lower_case_loses_its_noise_too(page):
    lower = page.format(ONE, "See the sheep").lower()
    for text in lower, re.sub(r"\[.*?\]|[^\w'\n ]+", " ", lower):
        assert [line.strip("!") for line in clean(text).lines] == [ONE.lower(), "see the sheep"]


@pytest.mark.parametrize(
    "text",
    ["some splinters just embed", "12 contributors to my downfall", "i write my lyrics all day"],
)
def test_a_song_in_lower_case_is_no_page(text):
    assert clean(text).lines == [text]


@pytest.mark.parametrize(
    "line",
    [
        "You might also like the way I dance",
        "I think you might also like me",
        'She said, "You might also like this"',
        "Translations of a dream",
        "12 contributors to my downfall",
        "I write my Lyrics on the wall",
        "These are my Lyrics",
        "Some splinters just Embed",
        "See me live, get tickets at the door",
        "Chorus of angels over the bridge",
        "Verse after verse",
        "Hook, line and sinker",
        "Solo",
        "Bridge over nothing: that was us",
        "Hold on (hold on, hold on)",
        "1 < 2 and 3 > 2 at 4:20",
        "Я пишу rap, а ты нет",
        "Rock & roll in a 4x4",
    ],
)
def test_real_words_that_resemble_noise_stay(line):
    assert clean(f"{line}\n{ONE}\n{line}").lines == [line, ONE, line]


def test_latin_look_alikes_in_a_russian_word():
    assert clean("гoрoд спит").lines == ["город спит"]


def test_a_line_with_several_stamps_is_sung_at_each():
    assert clean(f"[00:01.00][00:09.00]{ONE}\n[00:05.00]{TWO}").lines == [ONE, TWO, ONE]


def test_stanzas_start_at_gaps_and_labels_but_not_at_other_noise():
    assert clean("a\nYou might also likeB\n[?]\nc\n\nd\n[Hook]\ne").stanza_starts == [0, 3, 4]
    assert clean("a\n\nb\n\nc\n\nd").stanza_starts == [0]


@pytest.mark.parametrize(
    ("text", "absence"),
    [
        (" \n", "no lyrics"),
        ("[Instrumental]", "instrumental"),
        ("2 ContributorsA LyricsThis song is an instrumentalEmbed", "instrumental"),
        ("Lyrics for this song have yet to be released.", "no lyrics, only a placeholder"),
    ],
)
def test_songs_without_words(text, absence):
    assert clean(text)[:3] == ([], [], absence)


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ("(Don't!)", ["don't"]),
        ("runnin'", ["runnin"]),
        ("oh-oh", ["oh", "oh"]),
        ("U.S.A.", ["u.s.a"]),
        ("$1,000", ["$1,000"]),
        ("f**k", ["f**k"]),
        ("Ещё,", ["ещё"]),
        ("हिन्दी", ["हिन्दी"]),
        ("—", []),
    ],
)
def test_words(piece, words):
    assert list(words_of(piece)) == words


NOISE = st.sampled_from(
    [*"[](){}<>\n :-'\u2028\u00a0", "Embed", " Lyrics", "Chorus", "la", "[00:01]"]
)


@given(st.lists(st.lists(NOISE | st.text(max_size=3), max_size=30).map("".join), max_size=4))
def test_each_token_points_to_its_place_in_a_tidy_line(texts):
    songs = list(map(clean, texts))
    lines = [line for song in songs for line in song.lines]
    assert all(line and line == " ".join(line.split()) for line in lines)
    words, tokens, *_ = intern(songs)
    found = list(zip(tokens.line, tokens.piece, (words[word] for word in tokens.word), strict=True))
    assert found == [
        (number, index, word)
        for number, line in enumerate(lines)
        for index, piece in enumerate(reread_line(line))
        for word in words_of(piece)
    ]


@given(st.lists(st.sampled_from(["[Chorus]", "Verse 2:", ",", "-", "we go", "on", "(x2)", "\n"])))
def test_a_cut_at_a_label_leaves_no_line_without_a_word(pieces):
    (song,) = with_run_in_labels(packed([clean(" ".join(pieces))]))
    assert all(any(map(str.isalnum, line)) for line in song.lines)
