"""All that a job in another distribution imports; see docs/adding-a-job.md.

The names that need Arrow, requests or torch are loaded only when they are asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ..common.catalog.layout import PAIRS, SONGS, Layout
from ..common.catalog.stages import READ, TableSpec, check_tables, write_rows_of
from ..common.contract.facts import Facts
from ..common.contract.job import Context, Counts, Job, Json, Receipt, Stage, lazily
from ..common.contract.spec import Argument, Attached, Inputs, MaybeAttached, Option, Spec
from ..common.errors import InputError, RunError
from ..common.learning.training.stages import TrainSpec, check_training, training_stages
from ..common.storage.paths import read_bytes, write_bytes

if TYPE_CHECKING:
    from ..common.catalog.chunking import process_chunk
    from ..common.http.client import ServiceClient
    from ..common.http.services import Service
    from ..common.http.transport import RequestError, Response
    from ..common.learning.models.folder import ModelRecord, Target
    from ..common.learning.training.card import Card
    from ..common.learning.training.fit_loop import Hyperparameters, TrainingRequest, export, fit
    from ..common.learning.training.subprocess import train_in_subprocess
    from ..common.learning.training.workspace import Workspace, training_part

_HEAVY = {
    "..common.catalog.chunking": ["process_chunk"],
    "..common.http.client": ["ServiceClient"],
    "..common.http.services": ["Service"],
    "..common.http.transport": ["RequestError", "Response"],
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
