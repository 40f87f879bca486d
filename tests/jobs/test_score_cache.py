"""The records and the index of remembered scores."""

import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import sample_songs
from versemill.common.lyrics.features.scoring import Options, score_lyrics
from versemill.jobs.score import index
from versemill.jobs.score.arrow_columns import to_table
from versemill.jobs.score.records import pack, unpack


@pytest.mark.parametrize("detail", [False, True])
def test_a_record_gives_back_the_very_scores(detail):
    songs = [song["lyrics"] for song in sample_songs()] + ["", "la", "♪", "夜の光 夜の歌"]
    columns = score_lyrics(songs, Options(detail=detail))
    records = pack(columns)
    assert to_table(unpack(records, detail)).equals(to_table(columns))
    assert sum(map(len, records)) < to_table(columns).nbytes * (0.5 if detail else 1.1)


def entries(keys, segment):
    keys = np.array(keys, np.uint64) * np.uint64(0x9E37_79B9_7F4A_7C15)  # spread like hashes
    return np.stack([keys, np.full(len(keys), segment, np.uint64), keys >> 8])


@given(
    st.lists(st.sets(st.integers(0, 300), min_size=1, max_size=40), max_size=14), st.integers(1, 3)
)
def test_the_index_finds_each_keys_newest_entry(monkeypatch, runs, oldest):
    monkeypatch.setattr(index, "INDEX_ENTRIES", 40)
    wanted = np.zeros(301, np.uint64)
    with tempfile.TemporaryDirectory() as folder:
        for segment, keys in enumerate(runs, 1):
            index.add(folder, entries(list(keys), segment))
            index.tidy(folder, oldest)
            wanted[list(keys)] = segment
        keys, segments, places = index.find(folder, entries(range(301), 0)[0])
    is_kept = wanted >= oldest
    assert list(segments[is_kept]) == list(wanted[is_kept]) and all(segments[~is_kept] < oldest)
    assert list(places[is_kept]) == list(keys[is_kept] >> 8)


def test_a_key_is_looked_for_in_few_files_however_many_were_added(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "INDEX_ENTRIES", 100)
    for segment in range(1, 61):
        index.add(str(tmp_path), entries(range(100 * segment, 100 * segment + 100), segment))
        index.tidy(str(tmp_path), 1)
    keys = entries(range(100, 6100), 0)[0]
    assert index.find(str(tmp_path), keys)[1].all()
    prefixes = [path.name[1:].partition("-")[0] for path in tmp_path.iterdir()]
    assert max(sum(map(f"{key:016x}".startswith, prefixes)) for key in keys[:50]) <= 12


@pytest.mark.parametrize("damage", [lambda content: content[:-5], lambda content: content[::-1]])
def test_a_damaged_file_of_the_index_loses_only_its_own_entries(tmp_path, damage):
    for segment in range(1, 6):
        (name,) = index.add(str(tmp_path), entries([segment], segment))
    Path(tmp_path, name).write_bytes(damage(Path(tmp_path, name).read_bytes()))
    for _ in range(2):
        assert list(index.find(str(tmp_path), entries(range(1, 6), 0)[0])[1]) == [1, 2, 3, 4, 0]
        index.tidy(str(tmp_path), 1)
    assert len(list(tmp_path.iterdir())) == 1
