"""The stages of every job that trains: read, train, write. This loads with the command line."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Annotated, Any

from pydantic import Field

from ...catalog.stages import READ, TableSpec, all_chunks, check_inputs
from ...contract.job import Context, Counts, Damaged, Json, Queue, Receipt, Stage, Work
from ...contract.spec import Option, Out
from ...errors import InputError, NotFoundError
from ...storage.places import exists
from ..models.folder import ModelFolder, check_model_destination, copy_model

MODEL, REJECTED_ROWS = "model", "rejected.csv"


class TrainSpec(TableSpec):
    out: Out = Field(default=None, description="The model's folder. Default: one in the store.")
    seed: Annotated[int, Option("N")] = Field(
        default=0, ge=0, lt=2**32, description="Decides the split and the first weights."
    )


class NetworkSpec(TrainSpec):
    epochs: Annotated[int | None, Option("N")] = Field(
        default=None, ge=1, le=10_000, description="The most passes. Default: by the input's size."
    )
    learning_rate: Annotated[float | None, Option("RATE")] = Field(
        default=None, gt=0, allow_inf_nan=False, description="Adam's highest rate."
    )


def require_torch() -> None:
    if not all(map(find_spec, ["torch", "onnx", "tensorboard"])):
        raise NotFoundError(
            "training a network needs torch, from the train extra: "
            'run `pip install ".[train]"` in a clone, which installs versemill[train]'
        )


def check_training(spec: TrainSpec, inputs_ready: bool) -> None:
    if spec.out:
        check_model_destination(spec.out)
    check_inputs(spec, inputs_ready)


def _trained(spec: TrainSpec, receipts: Sequence[Receipt]) -> list[Json]:
    return [{"part": one.key, "used": one.rows_written, "facts": one.facts} for one in receipts]


def _write_model(spec: TrainSpec, part: Json, context: Context) -> Counts:
    out = spec.out or f"{context.run_folder}/{MODEL}"
    source = context.file("", part["part"]).rstrip("/")
    try:
        model = ModelFolder(source)
        for name in model.record.files:
            model.read(name)
    except InputError:
        raise Damaged(part["part"]) from None
    context.checkpoint()
    copy_model(source, out)
    rejects = f"{out}/{REJECTED_ROWS}"
    places = {"out": out, "rejects": rejects if exists(rejects) else None}
    return Counts(part["used"], 0, part["facts"] | places)


def training_stages(queue: Queue, train: Work) -> list[Stage[Any]]:
    """`train` gets all the chunks, and leaves a model's files as its own."""
    return [
        READ,
        Stage("train", queue, train, all_chunks),
        Stage("write", "cpu", _write_model, _trained, fresh=True),
    ]
