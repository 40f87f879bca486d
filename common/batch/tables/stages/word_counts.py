"""For jobs that count words chunk by chunk, and then work on the catalog's vocabulary."""

from collections import Counter
from collections.abc import Mapping, Sequence

import pyarrow as pa

from ...job.job import Context, Counts, Json
from ..batches import load_table, rejects_of, save_table
from ..part_files import REJECTED

_SCHEMA = pa.schema({"word": "string", "uses": "int64"})


def save_counts(context: Context, chunk: pa.Table, uses: Mapping[str, int]) -> Counts:
    """Hand on the counts of a chunk's words, and keep its rejected rows."""
    hand_on_words(context, list(uses), uses, len(uses) or 1)
    if len(rejects := rejects_of(chunk)):
        save_table(rejects, context.file(REJECTED))
    return Counts(len(chunk) - len(rejects), len(rejects), {"rows_out": 0})


def total_counts(context: Context, pieces: Sequence[Json]) -> dict[str, int]:
    """The sum of the chunks' counts, the commonest word first."""
    uses = Counter[str]()
    for piece in pieces:
        context.check_cancelled()
        table = load_table(context, piece["part"], piece["file"])
        uses.update(dict(zip(table["word"].to_pylist(), table["uses"].to_pylist(), strict=True)))
    return dict(sorted(uses.items(), key=lambda item: (-item[1], item[0])))


def hand_on_words(context: Context, words: list[str], uses: Mapping[str, int], size: int) -> Counts:
    """As tables of `word` and `uses` with up to `size` rows. No words give one empty table."""
    for start in range(0, len(words) or 1, size):
        name, some = f"{start:08}.arrow", words[start : start + size]
        save_table(pa.table([some, list(map(uses.get, some))], schema=_SCHEMA), context.file(name))
        context.hand_on({"part": context.key, "file": name, "rows": len(some)})
    return Counts(len(words))
