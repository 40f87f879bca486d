"""The stages of every job that trains: read, train, write. This loads with the command line."""

import re
from importlib.util import find_spec
from typing import Annotated, Any

from pydantic import Field, field_validator

from ...batch.job.job import Queue, Stage, Work, lazily
from ...batch.job.spec import Option, Out
from ...batch.tables.stages.definitions import (
    READ,
    TableSpec,
    all_chunks,
    check_inputs,
    earlier_part,
)
from ...errors import NotFoundError
from ..models.folder import check_model_destination


class TrainSpec(TableSpec):
    stdout_ending = None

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
    device: Annotated[str, Option("DEVICE")] = Field(
        default="auto",
        description="auto, cpu, cuda or cuda:N. Where no such GPU works, it trains on the CPU.",
    )

    @field_validator("device")
    @classmethod
    def _known_device(cls, given: str) -> str:
        if not re.fullmatch(r"auto|cpu|cuda(:(0|[1-9][0-9]*))?", name := given.strip().lower()):
            raise ValueError("give auto, cpu, cuda or cuda:N")
        return name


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


def training_stages(queue: Queue, train: Work) -> list[Stage[Any]]:
    """`train` is a function that `workspace.training_part` has made into a part."""
    write = lazily(__name__, "..workspace:write_model")
    return [
        READ,
        Stage("train", queue, train, all_chunks, lasting=True),
        Stage("write", "cpu", write, earlier_part, fresh=True),
    ]
