"""All that a job in another distribution imports; see docs/adding-a-job.md.

The names that need Arrow, requests or torch are loaded only when they are asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ..common.batch.job.facts import Facts
from ..common.batch.job.job import Context, Counts, Job, Json, Receipt, Stage, lazily
from ..common.batch.job.spec import Argument, Attached, Inputs, MaybeAttached, Option, Spec
from ..common.batch.storage.paths import read_bytes, write_bytes
from ..common.batch.tables.layout import PAIRS, SONGS, Layout
from ..common.batch.tables.stages.definitions import READ, TableSpec, check_tables, write_rows_of
from ..common.errors import InputError, RunError
from ..common.learning.training.stages import TrainSpec, check_training, training_stages

if TYPE_CHECKING:
    from ..common.batch.http.client import ServiceClient
    from ..common.batch.http.services import Service
    from ..common.batch.http.transport import RequestError, Response
    from ..common.batch.tables.stages.chunks import process_chunk
    from ..common.learning.models.folder import ModelRecord, Target
    from ..common.learning.training.card import Card
    from ..common.learning.training.fit_loop import Hyperparameters, TrainingRequest, export, fit
    from ..common.learning.training.subprocess import train_in_subprocess
    from ..common.learning.training.workspace import Workspace, training_part

_HEAVY = {
    "..common.batch.tables.stages.chunks": ["process_chunk"],
    "..common.batch.http.client": ["ServiceClient"],
    "..common.batch.http.services": ["Service"],
    "..common.batch.http.transport": ["RequestError", "Response"],
    "..common.learning.models.folder": ["ModelRecord", "Target"],
    "..common.learning.training.card": ["Card"],
    "..common.learning.training.fit_loop": ["Hyperparameters", "TrainingRequest", "export", "fit"],
    "..common.learning.training.subprocess": ["train_in_subprocess"],
    "..common.learning.training.workspace": ["Workspace", "training_part"],
}
__all__ = [
    "PAIRS", "READ", "SONGS", "Argument", "Attached", "Card", "Context", "Counts", "Facts",
    "Hyperparameters", "InputError", "Inputs", "Job", "Json", "Layout", "MaybeAttached",
    "ModelRecord", "Option", "Receipt", "RequestError", "Response", "RunError", "Service",
    "ServiceClient", "Spec", "Stage", "TableSpec", "Target", "TrainSpec", "TrainingRequest",
    "Workspace", "check_tables", "check_training", "export", "fit", "lazily",
    "process_chunk", "read_bytes", "train_in_subprocess", "training_part", "training_stages",
    "write_bytes", "write_rows_of",
]  # fmt: skip


def __getattr__(name: str) -> object:
    for module, names in _HEAVY.items():
        if name in names:
            return getattr(import_module(module, __package__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
