"""What is known of each song by itself: a row that depends on no other song, nor on its typing."""

import zlib
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
import pyarrow as pa

from ....common.learning.models.encoder import Encoder, encoder_file
from ....common.learning.models.encoder_spec import EncoderSpec
from ....common.learning.models.lyric_features import lyric_features
from ....common.learning.models.plain_songs import plain
from ....common.learning.models.terms import word_counts
from ....common.lyrics.features.registry import FEATURES
from ....common.lyrics.form.songs import Form, Texts, written_out
from ....common.lyrics.languages.detection.songs import UNDETERMINED
from ....common.lyrics.text.labels.performer_words import ALL, BOTH
from ....common.lyrics.text.labels.performers import Cast
from ....common.lyrics.text.labels.turns import turns_in, with_singers
from ....common.lyrics.text.names import artist_key
from ....common.lyrics.text.songs import Songs
from .vectors import as_column


class SongBatch:
    def __init__(self, texts: Texts) -> None:
        self._written = written_out(texts)
        self.form = Form(plain(self._written))

    def describe(self, with_features: bool, encoder: Encoder | None) -> pa.Table:
        """`words` holds their hashes, so that batches need no common vocabulary."""
        corpus, songs = self.form.corpus, self.form.songs
        counts = word_counts(corpus)
        hashes = np.array([zlib.crc32(word.encode()) for word in corpus.words], np.uint32)
        uses = counts.data.clip(max=255).astype(np.uint8)
        columns = {
            "language": pa.array(self.form.languages, pa.string()),
            "guessed": self.form.guessed,
            "words": pa.LargeListArray.from_arrays(counts.indptr, hashes[counts.indices]),
            "uses": pa.LargeListArray.from_arrays(counts.indptr, uses),
            "performers": pa.array(_performers(self._written), pa.list_(pa.string())),
        }
        has_words = np.diff(counts.indptr) > 0
        if with_features:
            features = np.column_stack(list(lyric_features(self.form, FEATURES).values()))
            features[~has_words] = np.nan
            columns["features"] = as_column(features.astype(np.float32))
        if encoder:
            encoded = encoder.encode([song.text() for song in songs]) * has_words[:, None]
            columns["encoded"] = as_column(encoded.astype(np.float32))
        return pa.table(columns)


def without_lyrics(count: int) -> pa.Table:
    """The same columns for items that have no lyrics, without loading the engine."""
    empty = np.zeros((count, 0))
    return pa.table(
        {
            "language": pa.repeat(UNDETERMINED, count),
            "guessed": np.zeros(count, np.bool_),
            "words": as_column(empty.astype(np.uint32)),
            "uses": as_column(empty.astype(np.uint8)),
            "performers": pa.repeat(pa.scalar([], pa.list_(pa.string())), count),
            "features": as_column(np.full((count, len(FEATURES)), np.nan, np.float32)),
        }
    )


def _performers(songs: Songs) -> list[list[str]]:
    """For each song, the keys of the names in its labels."""
    keys: list[list[str]] = [[]] * len(songs)
    for number, song in with_singers(songs):
        turns = turns_in(song, Cast("", ""), ())[0].values()
        names = {name for turn in turns for name in turn.names}
        keys[number] = sorted(
            {artist_key(name) for name in names if name.lower() not in ALL | BOTH}
        )
    return keys


def encoder_of(spec: EncoderSpec) -> Encoder | None:
    if not spec.encoder:
        return None
    return _opened(spec.encoder, spec.encoder_is_folder, tuple(spec.attached_state()))


@lru_cache(maxsize=1)
def _opened(name: str, is_folder: bool, state: Sequence[str]) -> Encoder:
    return Encoder(partial(encoder_file, name, is_folder))
