"""What a training part works with: its rows, two local folders, and a way to hand in its model."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict

import pyarrow as pa

from ...catalog.assembling import check_rejects, rechecked_rejects
from ...catalog.batches import REJECTED, REJECTS, good_rows, load_table, rejects_of, save_table
from ...catalog.chunking import Change
from ...catalog.stages import EarlierPart
from ...catalog.writing import write_tables
from ...contract.job import Context, Counts, Damaged, Json
from ...errors import InputError
from ...storage.places import children, is_local, remove, write_bytes
from ..models.folder import ModelFolder, ModelRecord, copy_model, write_record
from .card import Card, write_card
from .metrics import as_json
from .stages import TrainSpec

CHECKPOINT, _REJECTED_ROWS = "checkpoint.safetensors", "rejected.csv"


class TrainingFacts(TypedDict):
    """What a training part tells the user, by way of the stage that writes its model."""

    report: list[str]
    verdict: str | None  # the card's warning
    rows_in: int  # may exceed the rows read, since a text file is split into its stanzas


class Workspace:
    def __init__(self, spec: TrainSpec, part: Json, context: Context, folder: Path) -> None:
        self._spec, self._chunks, self.context = spec, part["chunks"], context
        self.data, self.model = folder / "data", folder / "model"
        self.data.mkdir()
        self.model.mkdir()
        self.used = self.rejected = 0

    def rows(self, screen: Change) -> Iterator[pa.Table]:
        """The good rows of each chunk, once `screen` has marked those that are of no use."""
        marked = []
        for piece in self._chunks:
            self.context.checkpoint()
            chunk = screen(load_table(self.context, piece["part"], piece["file"]))
            good = good_rows(chunk)
            self.used, self.rejected = self.used + len(good), self.rejected + len(chunk) - len(good)
            if len(good) < len(chunk):
                marked.append(rejects_of(chunk))
            yield good
        if not self.used:
            first = f" The first: {marked[0]['reason'][0]}" if marked else ""
            raise InputError(f"the input has no usable rows.{first}")
        check_rejects(
            self._spec, self.context, self.used + self.rejected, self.rejected, iter(marked)
        )
        if marked:
            write_tables(marked, REJECTS, self.model / _REJECTED_ROWS, ".csv")
            save_table(pa.concat_tables(marked), self.context.file(REJECTED))

    def read(self, name: str) -> bytes:
        """A file of the model that is being made."""
        return (self.model / name).read_bytes()

    def save_model(self, record: ModelRecord, card: Card) -> Counts:
        names = ", ".join(place.rpartition("/")[2] for place in self._spec.inputs()[:10])
        card.data.insert(0, f"From {names}: {self.used:,} rows used, {self.rejected:,} rejected.")
        record.figures = {title: as_json(metrics) for title, metrics in card.metrics.items()}
        record.settings |= card.training["settings"] if card.training else {}
        write_card(card, record, self.model)
        write_record(self.model, record)
        for file in self.model.iterdir():
            write_bytes(self.context.file(file.name), file.read_bytes())
        for name in children(self.context.file("")):
            if name.endswith(CHECKPOINT):
                remove(self.context.file(name))
        rows_in = self.used + self.rejected
        facts = TrainingFacts(report=card.report(), verdict=card.warning, rows_in=rows_in)
        return Counts(self.used, self.rejected, dict(facts))


@contextmanager
def open_workspace(spec: TrainSpec, part: Json, context: Context) -> Iterator[Workspace]:
    """In a local store the folders lie in the run's, where TensorBoard can follow the logs."""
    parent = context.run_folder if is_local(context.run_folder) else None
    folder = Path(tempfile.mkdtemp(prefix="training-", dir=parent))
    try:
        yield Workspace(spec, part, context, folder)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write_model(spec: TrainSpec, part: EarlierPart, context: Context) -> Counts:
    """The last stage: copy the trained model from the store to the output."""
    rechecked_rejects(spec, part, context)
    out = spec.out or f"{context.run_folder}/model"
    source = context.file("", part["key"]).rstrip("/")
    try:
        model = ModelFolder(source)
        for name in model.record.files:
            model.read(name)
    except InputError:
        raise Damaged(part["key"]) from None
    context.checkpoint()
    copy_model(source, out)
    places = {"out": out, "rejects": f"{out}/{_REJECTED_ROWS}" if part["rejected"] else None}
    return Counts(part["rows_in"] - part["rejected"], 0, part["facts"] | places)
