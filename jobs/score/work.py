from collections.abc import Sequence

import pyarrow as pa

from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.tables.batches import load_table, other_columns
from ...common.batch.tables.cells import text_column
from ...common.batch.tables.part_files import ROWS
from ...common.batch.tables.stages.chunks import process_rows
from ...common.batch.tables.stages.in_place import load_piece
from ...common.batch.tables.writers.excel_limits import is_excel
from ...common.errors import InputError, NotFoundError
from ...common.learning.models.user_lexicon import languages_with
from ...common.lyrics.features.registry import COLUMNS
from ...common.lyrics.features.scoring import (
    Options,
    compiling_for,
    prepare,
    score_lyrics,
    score_songs,
)
from ...common.lyrics.form.songs import written_out
from ...common.lyrics.languages.codes import has_cjk_extra
from ...common.lyrics.text.songs import Lyrics
from .cache import ScoreCache, memory_key
from .spec import ScoredFacts, ScoreSpec

_LEADING = ["id", "artist", "title"]


def score_chunk(spec: ScoreSpec, piece: Json, context: Context) -> Counts:
    if spec.cjk and not has_cjk_extra():
        raise NotFoundError("the cjk extra is not installed here: add it, or pass --no-cjk")
    groups = spec.groups()
    rhyme_model = None
    if spec.rhyme_model:
        from ...common.learning.models.predictors import load_rhyme_model

        rhyme_model = load_rhyme_model(spec.rhyme_model)
    corrected = list(languages_with(spec.lexicon, spec.language).values())
    options = Options(spec.language, spec.detail, spec.cjk, corrected, rhyme_model, spec.repeats)
    cache = ScoreCache(memory := memory_key(spec, groups), context)

    def whole_songs(songs: pa.Table) -> pa.Table:
        lyrics = songs["lyrics"].fill_null("").combine_chunks()
        texts = lyrics.cast(pa.binary()).to_pylist()
        scores = cache.scores(texts, lambda new: score_lyrics(lyrics.take(new), options, groups))
        return joined(songs, {}, scores, written_out(lyrics) if spec.style_model else [])

    def excerpts(songs: pa.Table) -> pa.Table:
        from .excerpts import keys_of, rows_by  # It loads what finds sections.

        assert spec.by
        artists, titles = (text_column(songs[name]) for name in ("artist", "title"))
        with compiling_for([spec.language], options, groups):
            rows = rows_by(spec.by, songs["lyrics"], artists, titles, options)
        scores = cache.scores(
            keys_of(rows.lyrics), lambda new: score_songs(rows.lyrics.take(new), options, groups)
        )
        return joined(songs.drop_columns("lyrics").take(rows.song), rows.names, scores, rows.lyrics)

    def joined(
        songs: pa.Table, names: dict[str, pa.Array], scores: pa.Table, lyrics: Sequence[Lyrics]
    ) -> pa.Table:
        columns = {name: songs[name] for name in _LEADING} | names
        columns |= {name: scores[name] for name in scores.column_names if name != "notes"}
        if spec.style_model:
            from .style import style_columns  # It loads SciPy.

            predicted = style_columns(spec, lyrics)
            if taken := predicted.keys() & columns.keys():
                raise InputError(f"the style model has a column {min(taken)} too: rename yours")
            columns |= predicted
        others = other_columns(songs, [*COLUMNS, "notes", *map(str.lower, columns)])
        columns |= others | {"notes": scores["notes"]}
        return pa.table(columns, metadata=scores.schema.metadata)

    def scored(songs: pa.Table) -> pa.Table:
        if not len(songs):  # So `process_rows` asks whether a failure was any song's fault.
            prepare(options, groups)
        return excerpts(songs) if spec.by else whole_songs(songs)

    counts = process_rows(load_piece(spec, piece, context), context, scored)
    if is_excel(spec.out):
        from ...common.batch.tables.writers.xlsx import check_cells

        check_cells(load_table(context, context.key, ROWS))
    facts: ScoredFacts = {**(counts.facts or {}), "memory": memory, "to_remember": cache.save()}
    done = piece["rows"] - counts.rejected
    if spec.by:
        facts |= {"rows_out": counts.written, "outcomes": {f"songs scored by {spec.by}": done}}
    return Counts(done, counts.rejected, facts)
