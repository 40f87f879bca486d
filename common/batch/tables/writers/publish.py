"""Puts an output and its rejected rows in place, once both are wholly written."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from ...storage.paths import exists, is_local, remove, remove_drafts, whole, write_bytes
from ..batches import REJECTS
from .destination import FOLDER_REJECTS, FOLDER_ROWS, Manifest, check_destination, destination
from .formats import Footer, write_tables


@dataclass
class Draft:
    """Local paths to write to, and what a folder's manifest is to say."""

    rows: Path
    rejects: Path | None  # if that file is wanted
    ending: str
    written: int = 0
    summary: dict[str, dict[str, int]] | None = None

    def write(
        self,
        tables: Iterable[pa.Table],
        schema: pa.Schema,
        rejects: Iterable[pa.Table] = (),
        footer: Footer = dict,
    ) -> None:
        write_tables(tables, schema, self.rows, self.ending, footer)
        if self.rejects:
            write_tables(rejects, REJECTS, self.rejects, ".csv")


@contextmanager
def publishing(out: str, rejected: int, picture: bytes | None = None) -> Iterator[Draft]:
    target = check_destination(out, ())
    with ExitStack() as folder:
        if target.manifest and is_local(out) and not exists(out):
            new_folder = folder.enter_context(whole(out, durable=False))
            new_folder.mkdir()
            target = destination(new_folder.as_posix())
        with ExitStack() as files:
            rows = files.enter_context(whole(target.rows))
            has_rejects = rejected or target.manifest
            rejects = files.enter_context(whole(target.rejects)) if has_rejects else None
            yield (draft := Draft(rows, rejects, target.ending))
        if picture:
            write_bytes(target.picture, picture)
        elif target.manifest:
            remove(target.picture)
        if target.manifest:
            Manifest(
                written_by="versemill",
                rows_written=draft.written,
                summary=draft.summary,
                rows_rejected=rejected,
                files=[FOLDER_ROWS, FOLDER_REJECTS],
            ).save(target.manifest)
        elif not rejected:
            remove(target.rejects)
    for place in {out, *destination(out)[:2]}:
        remove_drafts(place)
