"""Reads any source as a stream of Arrow tables, in which every row is either kept or rejected."""

import lzma
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, groupby, islice, repeat
from operator import itemgetter
from typing import TypeAlias
from xml.etree.ElementTree import ParseError

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....errors import InputError
from ..batches import END, FILE, KEPT_OF_REJECTED, LINE, NUMBER, REASON, START, TEXT, replaced
from ..cells import is_text, text_column
from ..layout import OTHER, Layout, NoTableError
from .csv.delimited import read_delimited, sample_lines
from .encodings import HEAD_BYTES, detect_encoding
from .endings import AUDIO_ENDINGS, JSON_ENDINGS, SONG_ENDINGS, TEXT_ENDINGS, UNENCODED_ENDINGS
from .json.files import read_json
from .json.lines import LineSlices, can_be_sliced
from .limits import PastLimit, RejectedRun
from .lines.joining import join_lines
from .lines.plan import LinePlan, with_plan
from .number_styles import in_one_style
from .parquet import read_parquet
from .rows import Broken, Row, to_tables
from .songs.files import is_table, read_songs
from .sources import Source
from .streams import open_text, open_utf8
from .totals import without_totals

DAMAGE = (
    OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, pa.ArrowInvalid, ParseError,
)  # fmt: skip
_SMALL = 1 << 18  # bytes of JSON that are read sooner than a quicker way is chosen
Item: TypeAlias = pa.Table | Row | Broken


def read_sources(
    sources: list[Source], layout: Layout, encoding: str | None
) -> Generator[pa.Table]:
    """Tables with the columns of `batches`, a text column per role, and the other columns."""
    counts = Counter[str]()
    started = ((one, *_started(_checked(one, _items(one, layout, encoding)))) for one in sources)
    # Files of one row share tables, unless each needs its own reading of numbers.
    for are_shared, group in groupby(started, lambda file: file[1] and not layout.numbers):
        if are_shared:
            named = ((one.name, item) for one, _, items in group for item in items)
            tables = _with_roles(_as_tables(named, layout), layout)
        else:
            each = (_of_file(one, items, layout, encoding) for one, _, items in group)
            tables = chain.from_iterable(each)
        for table in tables:
            yield from _finished(table, layout, counts)


def line_plan(source: Source, layout: Layout, encoding: str | None) -> LinePlan | None:
    """How a file's rows are joined into songs, if they are. Only its start is read."""
    if not _may_join(layout):
        return None
    with suppress(InputError, *DAMAGE):  # What is wrong with a file, its reader tells better.
        if source.endings[0] not in UNENCODED_ENDINGS:
            encoding = encoding or detect_encoding(source, HEAD_BYTES)
        return with_plan(_with_roles(_tables(source, layout, encoding), layout))[0]
    return None


def _may_join(layout: Layout) -> bool:
    return layout.joins_lines and "lyrics" in layout.roles


def _started(items: Iterator[Item]) -> tuple[bool, Iterator[Item]]:
    """Whether a file has one row only, and its items."""
    first = list(islice(items, 1))
    if first and not isinstance(first[0], pa.Table):
        first += islice(items, 1)
        return len(first) == 1, chain(first, items)
    return False, chain(first, items)


def _of_file(
    source: Source, items: Iterator[Item], layout: Layout, encoding: str | None
) -> Iterator[pa.Table]:
    tables = _as_tables(zip(repeat(source.name), items), layout)
    again = partial(_tables, source, layout, encoding)
    tables = _with_roles(in_one_style(tables, again, layout) if layout.numbers else tables, layout)
    if _may_join(layout):
        plan, tables = with_plan(tables)
        if plan:
            return join_lines(tables, lambda: _with_roles(again(), layout), plan, source.name)
    return tables


def read_items(
    source: Source, items: Iterator[Item], layout: Layout, first_number: int = 1
) -> Iterator[pa.Table]:
    """The same for what one reader gives, with `START` and `END` if it has them."""
    counts = Counter({source.name: first_number - 1})
    for table in _as_tables(((source.name, item) for item in _checked(source, items)), layout):
        yield from _finished(_as_roles(table, layout), layout, counts)


def _finished(table: pa.Table, layout: Layout, counts: Counter[str]) -> Iterator[pa.Table]:
    table = _within_limits(table, layout)
    table = table.append_column(NUMBER, _numbers_in_file(table[FILE], counts))
    for start in range(0, len(table), layout.batch_rows):
        yield table[start : start + layout.batch_rows]


def _bounds(table: pa.Table) -> list[str]:
    return [START, END] if START in table.column_names else []


def _tables(source: Source, layout: Layout, encoding: str | None) -> Iterator[pa.Table]:
    items = _checked(source, _items(source, layout, encoding))
    return _as_tables(zip(repeat(source.name), items), layout)


def _as_tables(items: Iterator[tuple[str, Item]], layout: Layout) -> Iterator[pa.Table]:
    for are_tables, group in groupby(items, lambda named: isinstance(named[1], pa.Table)):
        yield from map(itemgetter(1), group) if are_tables else to_tables(group, layout)  # noqa: B031


def _checked(source: Source, items: Iterator[Item]) -> Iterator[Item]:
    try:
        if source.size == 0 and source.endings[0] not in SONG_ENDINGS:
            raise NoTableError(f"{source.name} is empty: give a file with a header and rows")
        with reading(source):
            run = RejectedRun()
            for item in items:
                run.add(item.line, item.reason) if isinstance(item, Broken) else run.end()
                yield item
    except NoTableError as error:
        if source.named:
            raise
        yield Broken(1, str(error), "")


@contextmanager
def reading(source: Source) -> Iterator[None]:
    """Turn the errors of a damaged file into one that names it."""
    try:
        yield
    except PastLimit as error:
        raise error.refusal(source.name) from None
    except DAMAGE as error:
        source.check_unchanged()
        if isinstance(error, ConnectionError | TimeoutError):
            raise
        raise unreadable(source.name, error) from None


def unreadable(name: str, error: Exception) -> InputError:
    reason = " ".join(str(getattr(error, "strerror", None) or error).split()).rstrip(".")
    return InputError(f"cannot read {name}: {reason}. Check that it is whole and readable")


def _items(source: Source, layout: Layout, encoding: str | None) -> Iterator[Item]:
    ending = source.endings[0]
    if database := source.database:
        from .database import read_database

        yield from read_database(database, source.name, layout)
        return
    if ending == ".parquet":
        yield from read_parquet(source, layout)
        return
    if ending in AUDIO_ENDINGS:
        from .songs.audio import read_audio

        yield read_audio(source, layout)
        return
    if ending == ".xlsx":
        from .xlsx import read_workbook

        yield from without_totals(read_workbook(source, layout), layout)
        return
    if ending in JSON_ENDINGS and source.size > _SMALL and can_be_sliced(source, layout, encoding):
        yield from LineSlices(source, layout, encoding).read_all()
        return
    encoding = encoding or detect_encoding(source)
    opened = partial(open_text, source, encoding)
    if ending in JSON_ENDINGS:
        yield from read_json(opened, ending != ".json", layout, source.name)
        return
    with opened() as text:
        head = sample_lines(text)
    is_song = ending in SONG_ENDINGS and "lyrics" in layout.roles
    if is_song and not (ending in TEXT_ENDINGS and is_table(head, layout)):
        with opened() as text:
            yield from read_songs(text, layout, source)
    else:
        yield from read_csv(source, head, layout, encoding)


def read_csv(source: Source, head: list[str], layout: Layout, encoding: str) -> Iterator[Item]:
    with open_utf8(source, encoding) as window:
        yield from without_totals(read_delimited(window, head, layout, source.name), layout)


def _with_roles(tables: Iterator[pa.Table], layout: Layout) -> Iterator[pa.Table]:
    return (_as_roles(table.drop_columns(_bounds(table)), layout) for table in tables)


def _as_roles(table: pa.Table, layout: Layout) -> pa.Table:
    """Every role as text, whether or not the file has it. An empty column of text has no type."""
    found, nothing = dict(zip(table.column_names, table.columns, strict=True)), pa.nulls(len(table))
    texts = {name: text_column(found.get(name, nothing)) for name in (*layout.roles, REASON, TEXT)}
    others = {
        name: nothing if is_text(cells.type) and cells.null_count == len(table) else cells
        for name, cells in found.items()
        if name.startswith(OTHER)
    }
    places = {name: found[name] for name in (FILE, LINE, *_bounds(table))}
    return _with_plain_names(pa.table(texts | others | places, metadata=table.schema.metadata))


def _numbers_in_file(files: pa.ChunkedArray, counts: Counter[str]) -> pa.Array:
    numbers = [np.zeros(0, np.int64)]
    for run in files.value_counts().to_pylist():
        numbers.append(counts[run["values"]] + 1 + np.arange(run["counts"]))
        counts[run["values"]] += run["counts"]
    return pa.array(np.concatenate(numbers))


def _within_limits(table: pa.Table, layout: Layout) -> pa.Table:
    for role in layout.roles:
        cells = table[role]
        if (pc.max(pc.binary_length(cells)).as_py() or 0) > layout.longest:
            too_long = pc.greater(pc.utf8_length(cells), layout.longest).fill_null(False)
            reason = f"{role} longer than the limit of {layout.longest:,} characters"
            start = pc.utf8_slice_codeunits(cells, 0, KEPT_OF_REJECTED)
            table = replaced(table, REASON, pc.if_else(too_long, reason, table[REASON]))
            table = replaced(table, TEXT, pc.if_else(too_long, start, table[TEXT]))
            table = replaced(table, role, pc.if_else(too_long, pa.scalar(None, pa.string()), cells))
    return table


def _with_plain_names(table: pa.Table) -> pa.Table:
    """A name is the same name with macOS's separate accents or a web page's no-break spaces."""
    for role in {"artist", "title"} & set(table.column_names):
        if (names := table[role].combine_chunks()).null_count == len(names):
            continue
        is_odd = pc.match_substring_regex(names, "[^ -~]|^ | $").fill_null(False)
        if odd := names.filter(is_odd).to_pylist():
            plain = [
                unicodedata.normalize("NFC", one).replace("\u00a0", " ").strip() for one in odd
            ]
            table = replaced(
                table, role, pc.replace_with_mask(names, is_odd, pa.array(plain, pa.string()))
            )
    return table
