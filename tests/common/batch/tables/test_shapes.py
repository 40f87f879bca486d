"""Whatever a file's format and shape, its records are exactly those read plus those rejected."""

import csv
import json
from contextlib import suppress

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from versemill import Client, InputError
from versemill.common.batch.tables.layout import SONGS
from versemill.common.batch.tables.readers.read import read_sources
from versemill.common.batch.tables.readers.sources import find_sources


def rows_of(path):
    tables = read_sources(find_sources([str(path)]), SONGS, "utf-8")
    return [row for table in tables for row in table.to_pylist()]


@pytest.fixture
def read(tmp_path):
    """Return some fields of each song, and None for each rejected row."""

    def read(content, name="a.json", fields=("lyrics",)):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return [
            None if row["_reason"] else " ".join(str(row.get(field)) for field in fields)
            for row in rows_of(tmp_path / name)
        ]

    return read


X, Y, BARE = {"lyrics": "x"}, {"lyrics": "y"}, {"title": "B"}


@pytest.mark.parametrize(
    ("content", "songs"),
    [
        *(({"s1": X, "s2": bad, "s3": Y}, ["x", None, "y"]) for bad in (BARE, None, "no", [1], {})),
        ({"s1": BARE, "text": "no", "s3": Y}, [None, None, "y"]),
        ({"Hello": X, "Text": Y, "Lyrics": X}, ["x", "y", "x"]),
        ({"lyrics": X}, ["x"]),
        ({"songs": {"s1": X, "s2": None}, "count": 2}, ["x", None]),
        ({"A": {"One": X}, "B": {"Two": BARE}, "C": {"Text": Y}}, ["x", None, "y"]),
        ({"A": [X, BARE], "B": [BARE], "C": [Y]}, ["x", None, None, "y"]),
        ({"meta": {"text": "about"}, "text": "about", "data": [BARE, X]}, [None, "x"]),
        ({"response": {"page": 1, "songs": [X, Y]}}, ["x", "y"]),
        ([[X, Y], [X]], ["x", "y", "x"]),
        ([X, {"title": "B", "comments": [{"text": "nice"}]}], ["x", None]),
        ({"title": "A", "lyrics": "x", "comments": [{"text": "nice"}]}, ["x"]),
        ({"title": "A", "lyrics": "x", "translation": Y}, ["x"]),
        ({"title": ["A", "B"], "lyrics": ["x", "y"]}, ["x", "y"]),
        ({"artist": "A", "title": ["A", "B"], "lyrics": ["x", ["y", "z"]]}, ["x", "y\nz"]),
        ({"data": {"title": ["A", "B"], "lyrics": ["x", "y"]}}, ["x", "y"]),
        ({"id": 1, "tags": ["a"], "song": X}, ["x"]),
        ({"year": [1, 2], "lyrics": ["x", "y"]}, ["x", "y"]),
        ({"lyrics": ["x\nx", "y"]}, ["x\nx", "y"]),
        ({"title": "A", "artists": ["B", "C"], "lyrics": ["x", "y"]}, ["x\ny"]),
        ({"title": ["A"], "lyrics": ["x", "y"]}, ["x\ny"]),
        ({"lyrics": {"Hello": "x", "Text": "y"}, "year": {"Hello": 1, "Text": 2}}, ["x", "y"]),
        ({"columns": ["id", "lyrics"], "data": [[1, "x"], [2], [3, "y"]]}, ["x", None, "y"]),
    ],
)
@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_json_shapes(read, content, songs, name):
    assert read(content, name) == songs


KEYS = st.sampled_from(["id", "title", "lyrics", "Text", "song", "songs", "data", "columns", "0"])
ANY_JSON = st.recursive(
    st.sampled_from([None, 1, "x", "y\nz"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@settings(max_examples=300)
@given(ANY_JSON)
def test_any_json_gives_rows_or_a_clear_error(read, content):
    with suppress(InputError):
        assert read(content)


def test_columns_of_unequal_length_are_refused(read):
    with pytest.raises(InputError, match=r"differ in length \(title has 2, lyrics has 3\)"):
        read({"title": ["A", "B"], "lyrics": ["x", "y", "z"]})


def test_an_entrys_key_is_its_id(read):
    entries = {"s1": X | {"album_id": 7}, "s2": X | {"paid": True}, "Three": X | {"Song ID": 9}}
    assert read(entries, fields=["id", "+entry"]) == ["s1 None", "s2 None", "9 Three"]


def test_a_large_collection_and_what_follows_it(read):
    entries = {f"s{n}": X if n % 1000 else None for n in range(3000)}
    text = "".join(json.dumps(one, indent=1) for one in (entries, [Y], {"data": [Y] * 2000}, X))
    assert read(text) == [one and "x" for one in entries.values()] + ["y"] * 2001 + ["x"]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("title", ["", "Lyrics\n\n", "Lyrics, 2024, final\n"])
def test_a_sung_line_is_no_header(read, separator, title):
    lyrics = ["one", "two", "three\nsong,text\nid,artist,title,lyrics\na,b,c,d\ne,f,g,h"]
    rows = "".join(f'{2000 + n}{separator}"{one}"\n' for n, one in enumerate(lyrics))
    assert read(f"{title}year{separator}lyrics\n{rows}", "a.csv") == lyrics


@pytest.mark.parametrize(
    "lyrics",
    [
        "one\ntwo\nsong,text\nthree\nfour\n",
        "song,text\nthree\nfour\n",
        "one\ntwo\nthree\nsong,text\nla,la\n",
        "song,text\noh, no\noh, yes\n",
        "one\nsong,text\n",
    ],
)
def test_a_sung_line_makes_no_table(read, lyrics):
    assert read(lyrics, "a.txt") == [lyrics]


def test_short_rows_do_not_outvote_the_header(read):
    assert read("id,title,lyrics\ntext,A\n1,B,x\n2,C\n3,D\n", "a.csv") == [None, "x", None, None]


def test_a_text_file_may_be_a_table(read):
    assert read("My songs\n\nid,lyrics\n1,x\n2,y\n", "a.txt") == ["x", "y"]


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("One.srt", "1\n00:00:01,000 --> 00:00:02,000\nnight and day\n", "One"),
        ("One.VTT", "WEBVTT\n\n00:01.000 --> 00:02.000\nnight and day\n", "One"),
        ("x.cho", "{title: Two}\n[G]night and [C]day\n", "Two"),
    ],
)
def test_subtitles_and_chord_sheets_are_songs(tmp_path, name, text, title):
    (tmp_path / name).write_text(text)
    scores = Client().submit("score", catalog=tmp_path / name).result()
    assert (scores.title.tolist(), scores.words.tolist()) == ([title], [3])


def test_a_partitioned_folder_keeps_its_columns(tmp_path):
    frame = pd.DataFrame({"artist": ["AC/DC é", None], "year": [1, 2], "lyrics": ["x", "y"]})
    frame.to_parquet(tmp_path / "songs", partition_cols=["artist", "year"])
    found = [(row["artist"], row["+year"], row["lyrics"]) for row in rows_of(tmp_path / "songs")]
    assert found == [("AC/DC é", "1", "x"), (None, "2", "y")]


def test_arrows_view_types_pass_through(tmp_path):
    view = pa.string_view()
    columns = {"lyrics": pa.array(["x"], view), "genre": pa.array(["pop"], view)}
    columns["tags"] = pa.array([["a"]], pa.list_(view))
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    scores = Client().submit("score", catalog=tmp_path / "a.parquet").result()
    assert (scores.genre[0], list(scores.tags[0]), scores.words[0]) == ("pop", ["a"], 1)


def test_only_our_own_apostrophes_come_off(read, tmp_path):
    assert read('"title","lyrics"\n"\'-tis","x"\n', "a.csv", ["title"]) == ["'-tis"]
    (tmp_path / "b.csv").write_text("title,text\n'-tis,x\n=1+1,y\n")
    Client().submit("score", catalog=tmp_path / "b.csv", out=tmp_path / "scores.csv").wait()
    layout = SONGS.choosing(["lyrics=notes"])
    (table,) = read_sources(find_sources([str(tmp_path / "scores.csv")]), layout, None)
    assert table["title"].to_pylist() == ["'-tis", "=1+1"]


HOSTILE = [
    *"id|text|Text|lyrics|Lyrics|title|song|songs|data|columns|0|007|NA|null|Total|'-tis".split(
        "|"
    ),
    *["=1+1", "song,text", "a\nid,title,lyrics\nb", "a\nsong;text\nb", '"', 'a "b", c', "é\t|;x"],
]
SONGS_IN = st.lists(
    st.tuples(st.sampled_from(HOSTILE), st.sampled_from([*HOSTILE, None, None, None])),
    min_size=2,
    max_size=6,
    unique_by=lambda song: song[0],
)


def records(songs):
    """A song without lyrics is a bad record, where the format has such a thing."""
    return [
        {"id": key, "title": f"T {key}"} | ({"lyrics": lyrics} if lyrics else {})
        for key, lyrics in songs
    ]


def by_key(songs):
    return {record.pop("id"): record for record in records(songs)}


def write_csv(path, songs, separator=",", **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [["id", "title", "lyrics"], *(row.values() for row in records(songs))]
        csv.writer(file, delimiter=separator, **dialect).writerows(rows)


def write_workbook(path, songs):
    book = openpyxl.Workbook()
    for row in [["Songs"], ["id", "title", "lyrics"], *(one.values() for one in records(songs))]:
        book.active.append(list(row))
    for row in book.active.iter_rows():
        for cell in row:
            cell.data_type = "s" if cell.value else "n"
    book.save(path)


def dump(shape):
    return lambda path, songs: path.write_text(json.dumps(shape(songs)))


def frame(songs):
    return pd.DataFrame(records(songs))


WITH_BAD_RECORDS = {
    "commas.csv": write_csv,
    "semicolons.csv": lambda path, songs: write_csv(path, songs, ";", quoting=csv.QUOTE_ALL),
    "tabs.txt": lambda path, songs: write_csv(path, songs, "\t"),
    "array.json": dump(records),
    "wrapped.json": dump(lambda songs: {"name": "List", "result": {"data": records(songs)}}),
    "keyed.json": dump(by_key),
    "wrapped-keyed.json": dump(lambda songs: {"count": 2, "all": by_key(songs)}),
    "grouped.json": dump(lambda songs: {row["title"]: [row] for row in records(songs)}),
    "lines.jsonl": lambda path, songs: path.write_text("\n".join(map(json.dumps, records(songs)))),
}
WITH_EMPTY_CELLS = {
    "lists.json": dump(lambda songs: frame(songs).fillna("").to_dict("list")),
    **{
        f"pandas-{orient}.json": lambda path, songs, o=orient: frame(songs).to_json(path, orient=o)
        for orient in ("columns", "split", "index", "records")
    },
    "songs.parquet": lambda path, songs: frame(songs).to_parquet(path),
    "book.xlsx": write_workbook,
}


@pytest.mark.parametrize("name", WITH_BAD_RECORDS | WITH_EMPTY_CELLS)
@settings(max_examples=40)
@given(songs=SONGS_IN.filter(lambda songs: any(lyrics for _, lyrics in songs)))
def test_every_record_is_read_or_rejected(tmp_path, name, songs):
    (WITH_BAD_RECORDS | WITH_EMPTY_CELLS)[name](tmp_path / name, songs)
    found = [
        None if row["_reason"] else (row["id"], row["title"], row["lyrics"])
        for row in rows_of(tmp_path / name)
    ]
    assert found == [
        (key, f"T {key}", lyrics) if lyrics or name in WITH_EMPTY_CELLS else None
        for key, lyrics in songs
    ]
