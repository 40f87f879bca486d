"""All that a training needs to go on after a kill, in one safetensors file."""

import json
import math
from dataclasses import dataclass, field

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor, nn
from torch.optim import Optimizer

from ...batch.job.job import Json
from ...batch.storage.paths import read_bytes, write_bytes


@dataclass
class TrainingState:
    history: list[Json] = field(default_factory=list)  # a row per finished epoch
    best: dict[str, Tensor] = field(default_factory=dict)  # the weights of the best epoch
    best_epoch: int = 0
    diverged: bool = False
    # Within the epoch under way.
    step: int = 0
    loss_sum: float = 0
    seconds: float = 0

    def end_epoch(self, loss: float, network: nn.Module) -> None:
        self.diverged = not math.isfinite(loss + self.loss_sum)
        if self.diverged:
            return
        if all(loss < row["validation_loss"] for row in self.history):
            self.best, self.best_epoch = _copied(network.state_dict()), len(self.history) + 1
        row = {"epoch": len(self.history) + 1, "train_loss": self.loss_sum / self.step}
        self.history.append(row | {"validation_loss": loss, "seconds": round(self.seconds, 3)})
        self.step, self.loss_sum, self.seconds = 0, 0, 0


def _copied(tensors: dict[str, Tensor], prefix: str = "") -> dict[str, Tensor]:
    return {prefix + name: one.detach().cpu().clone().contiguous() for name, one in tensors.items()}


def save_checkpoint(
    place: str, network: nn.Module, optimizers: list[Optimizer], state: TrainingState
) -> None:
    tensors = _copied(network.state_dict(), "network/") | _copied(state.best, "best/")
    for at, optimizer in enumerate(optimizers):
        for number, moments in optimizer.state_dict()["state"].items():
            tensors |= _copied(moments, f"optimizer {at}/{number}/")
    plain = json.dumps(vars(state) | {"best": {}})
    tensors["progress"] = torch.tensor(list(plain.encode()), dtype=torch.uint8)
    write_bytes(place, save(tensors | {"random": torch.get_rng_state()}, {"format": "2"}))


def restore(place: str, network: nn.Module, optimizers: list[Optimizer]) -> TrainingState:
    """Without a readable checkpoint, the training starts anew."""
    try:
        tensors = load(read_bytes(place))
    except (FileNotFoundError, SafetensorError):
        return TrainingState()

    def under(prefix: str) -> dict[str, Tensor]:
        found = (name for name in tensors if name.startswith(prefix))
        return {name.removeprefix(prefix): tensors[name].clone() for name in found}

    network.load_state_dict(under("network/"))
    for at, optimizer in enumerate(optimizers):
        numbers = {int(name.partition("/")[0]) for name in under(f"optimizer {at}/")}
        state = {number: under(f"optimizer {at}/{number}/") for number in numbers}
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    torch.set_rng_state(tensors["random"].clone())
    plain = json.loads(bytes(tensors["progress"].tolist()))
    return TrainingState(**plain | {"best": under("best/")})
