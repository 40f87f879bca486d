"""The training loop of every torch network. Only the training process imports this."""

import math
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import pandas as pd
import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.utils.tensorboard import SummaryWriter

from ...batch.job.job import Json
from ...errors import RunError
from ...runtime.cores import usable_cores
from ..models.folder import WEIGHTS
from .checkpoints import TrainingState, restore, save_checkpoint

_REPORT_SECONDS, _CHECKPOINT_SECONDS = 1, 60
_ROWS_PER_THREAD, _MOST_THREADS = 5000, 8
_WARM_UP = 0.03  # of the steps
_NARROW = 8  # A layer of so few units counts as an output, which Muon does not suit.
_LOG = ["epoch", "train_loss", "validation_loss", "seconds"]


class TrainingRequest(NamedTuple):
    settings: Json
    data: Path  # a local folder with what the part has prepared
    model: Path  # a local folder for the model's files
    checkpoint: str
    report: Callable[[str], None]
    device: torch.device


class Hyperparameters(NamedTuple):
    epochs: int
    learning_rate: float
    weight_decay: float
    seed: int
    muon: bool = False  # for the hidden layers, in place of AdamW

    @property
    def patience(self) -> int:
        """Epochs to wait for a gain. A falling rate brings gains late, so it grows with them."""
        return max(3, self.epochs // 4)


class Task(Protocol):
    """A network, its data and its loss."""

    steps: int  # in an epoch

    @property
    def network(self) -> nn.Module: ...

    def batches(self, epoch: int) -> Iterator[Any]:
        """An epoch always gives the same batches, so that a resumed training can skip some."""

    def validation(self) -> Iterator[Any]: ...

    def loss(self, batch: Any) -> tuple[Tensor, int]:
        """The batch's mean loss, and its number of rows."""


def set_up_torch(rows: int, seed: int) -> None:
    torch.manual_seed(seed)
    torch.set_num_threads(max(1, min(usable_cores(), _MOST_THREADS, rows // _ROWS_PER_THREAD)))
    torch.set_flush_denormal(True)


def _optimizers(network: nn.Module, params: Hyperparameters) -> list[torch.optim.Optimizer]:
    layers = [one for one in network.modules() if isinstance(one, nn.Linear | nn.LSTM)]
    weights = (one for layer in layers * params.muon for one in layer.parameters())
    hidden = dict.fromkeys(one for one in weights if one.ndim == 2 and min(one.shape) > _NARROW)
    others, decay = [one for one in network.parameters() if one not in hidden], params.weight_decay
    adam = torch.optim.AdamW(others, weight_decay=decay, fused=True)
    if not hidden:
        return [adam]
    return [
        adam,
        torch.optim.Muon(list(hidden), weight_decay=decay, adjust_lr_fn="match_rms_adamw"),
    ]


class Trainer:
    """On CUDA it uses float16, since autocast runs cuDNN's LSTM in no other reduced precision."""

    def __init__(self, task: Task, params: Hyperparameters, request: TrainingRequest) -> None:
        self._task, self._params, self._request = task, params, request
        self.device = next(task.network.parameters()).device
        self._scaler = torch.amp.GradScaler(enabled=self.device.type == "cuda")
        self._optimizers = _optimizers(task.network, params)
        self.state = restore(request.checkpoint, task.network, self._optimizers)

    def _loss(self, batch: Any) -> tuple[Tensor, int]:
        with torch.autocast("cuda", torch.float16, enabled=self._scaler.is_enabled()):
            return self._task.loss(batch)

    def _step(self, batch: Any, number: int) -> Tensor:
        """The learning rate warms up in a straight line, and then falls along a cosine."""
        share = (number + 1) / (self._params.epochs * self._task.steps + 1)
        factor = min(share / _WARM_UP, (1 + math.cos(math.pi * share)) / 2)
        self._task.network.zero_grad()
        loss, _ = self._loss(batch)
        torch.autograd.backward(self._scaler.scale(loss))
        for optimizer in self._optimizers:
            optimizer.param_groups[0]["lr"] = self._params.learning_rate * factor
            self._scaler.step(optimizer)
        self._scaler.update()
        return loss.detach()

    def _validate(self) -> float:
        self._task.network.eval()
        with torch.no_grad():
            losses = [(loss.item(), n) for loss, n in map(self._loss, self._task.validation())]
        self._task.network.train()
        return sum(loss * rows for loss, rows in losses) / sum(rows for _, rows in losses)

    def run_epoch(self) -> None:
        task, request, state = self._task, self._request, self.state
        epoch, losses = len(state.history), list[Tensor]()
        reported = saved = time.monotonic()
        where = f"epoch {epoch + 1} of {self._params.epochs}"
        last = f", validation {state.history[-1]['validation_loss']:.4f}" if epoch else ""
        for batch in islice(task.batches(epoch), state.step, None):
            losses.append(self._step(batch, epoch * task.steps + state.step))
            state.step += 1
            # Reading a loss waits for the GPU, so it is done seldom.
            if state.step < task.steps and time.monotonic() - reported < _REPORT_SECONDS:
                continue
            state.loss_sum += torch.stack(losses).double().sum().item()
            state.seconds += time.monotonic() - reported
            losses, reported = [], time.monotonic()
            if not math.isfinite(state.loss_sum):
                break
            mean = state.loss_sum / state.step
            request.report(f"{where}, {state.step / task.steps:.0%}: loss {mean:.4f}{last}")
            if reported - saved > _CHECKPOINT_SECONDS:
                save_checkpoint(request.checkpoint, task.network, self._optimizers, state)
                saved = reported
        state.end_epoch(self._validate(), task.network)
        save_checkpoint(request.checkpoint, task.network, self._optimizers, state)


def _ending(state: TrainingState, params: Hyperparameters) -> str | None:
    """Why the training is over, for the card; None while it goes on."""
    if state.diverged:
        return "stopped, as the loss was no longer a number"
    if len(state.history) == params.epochs:
        return "ran to its end"
    if len(state.history) - state.best_epoch >= params.patience:
        return f"stopped early, after {params.patience} epochs without a gain"
    return None


def fit(task: Task, params: Hyperparameters, request: TrainingRequest) -> Json:
    """Leave the network at its best epoch, on the CPU, with its weights and logs written.

    The user's `epochs` and `learning_rate`, in the request's settings, override `params`.
    """
    given = {name: request.settings[name] for name in ("epochs", "learning_rate")}
    params = params._replace(**{name: value for name, value in given.items() if value})
    trainer = Trainer(task, params, request)
    state = trainer.state
    resumed_after = len(state.history) if state.history or state.step else None
    with SummaryWriter(str(request.model), flush_secs=5) as writer:
        logged = 0
        while True:
            for row in state.history[logged:]:
                for name in ("train", "validation"):
                    writer.add_scalar(f"loss/{name}", row[f"{name}_loss"], row["epoch"])
            logged = len(state.history)
            pd.DataFrame(state.history, columns=_LOG).to_csv(request.model / "log.csv", index=False)
            if ending := _ending(state, params):
                break
            trainer.run_epoch()
    if not state.best:
        raise RunError("the loss was not a number in the first epoch: lower --learning-rate")
    task.network.cpu().eval().load_state_dict(state.best)
    save_file(state.best, request.model / WEIGHTS)
    gpu = torch.cuda.get_device_name(trainer.device) if trainer.device.type == "cuda" else None
    return {
        "settings": params._asdict(),
        "history": state.history,
        "best_epoch": state.best_epoch,
        "ending": ending,
        "resumed_after": resumed_after,
        "device": f"{gpu}, in mixed precision" if gpu else "the CPU",
    }


def export(module: nn.Module, inputs: Mapping[str, Tensor], path: Path, free: int = 1) -> None:
    """Write ONNX, in which the first `free` dimensions of the inputs may have any size."""
    axes = {name: {axis: f"size_{axis}" for axis in range(free)} for name in inputs}
    with warnings.catch_warnings(action="ignore"):
        # The newer exporter fixes an LSTM's length at that of the example.
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=["output"],
            dynamic_axes=axes | {"output": {0: "size_0"}},
            opset_version=17,
            dynamo=False,
        )
