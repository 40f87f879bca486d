"""Feeds a table to the ensemble. This runs in the training process."""

from collections.abc import Iterator
from math import ceil

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...common.batch.job.job import Json
from ...common.learning.models.tracks_model import NETWORK
from ...common.learning.training.class_weights import class_weights
from ...common.learning.training.fit_loop import (
    Hyperparameters,
    TrainingRequest,
    export,
    fit,
    set_up_torch,
)
from ...common.runtime.arrays import Array
from .network import MEMBERS, Ensemble

_LEARNING_RATE, _WEIGHT_DECAY = 0.004, 0.3
_MASKED = 0.03  # of the cells, so that the network learns to do without any of them
_NOISE = 0.1  # added to the scaled numbers, so that it learns no single track by heart
_ACCURACY_WORTH = 3  # times that of macro-F1
_STEPS, _FEWEST_EPOCHS, _MOST_EPOCHS = 2400, 10, 100
_INPUTS = ("numbers", "known", "categories")


def _log_shares(classes: Tensor, bias: Tensor) -> Tensor:
    """The log of each class's share, smoothed so that a class without rows has one."""
    shares = classes.long().bincount(minlength=bias.shape[2]) / len(classes)
    return (shares + 0.01 / len(shares)).log()


class TableTask:
    """Each member holds out one of the folds, so together they learn from every row."""

    def __init__(self, request: TrainingRequest) -> None:
        arrays, self._seed = np.load(request.data / "rows.npz"), request.settings["seed"]
        folds = arrays["folds"]
        self._device = request.device
        set_up_torch(len(folds), self._seed)
        self.inputs = [torch.tensor(arrays[name]).to(self._device) for name in _INPUTS]
        self._targets = torch.tensor(arrays["targets"]).to(self._device)  # NaN where unknown
        held = [folds == member % (folds.max() + 1) for member in range(MEMBERS)]
        self._train = [np.flatnonzero(~rows) for rows in held]
        self._validation = [np.flatnonzero(rows) for rows in held]
        rows = max(map(len, self._train))
        self._batch = int(np.clip(rows // 60, 32, 1024))
        self.steps = ceil(rows / self._batch)
        inputs, targets = (request.settings[name] for name in ("inputs", "targets"))
        sizes = [len(one["categories"]) for one in inputs if one["categories"] is not None]
        outputs = [len(one["categories"] or [0]) for one in targets]
        self.network = Ensemble(len(inputs) - len(sizes), sizes, outputs)
        known = [values[~values.isnan()].cpu() for values in self._targets.unbind(1)]
        for bias, values in zip(self.network.heads.bias.data.split(outputs, 2), known, strict=True):
            # Each head starts by predicting the mean, or the classes' shares.
            bias[:] = values.mean().logit(1e-4) if bias.shape[2] == 1 else _log_shares(values, bias)
        self._variances = [values.var().clamp(1e-12).item() for values in known]
        self.network.to(self._device)

    def class_weights(self) -> list[list[float] | None]:
        """For each target, how to favour its rare classes, if validation shows that it pays."""
        batches = list(self.validation())
        with torch.no_grad():
            inputs = ([one[rows].cpu() for one in self.inputs] for rows in batches)
            heads = zip(*(self.network.logits(*batch) for batch in inputs), strict=True)
        targets = self._targets[torch.cat(batches, 1)].flatten(0, 1).cpu().numpy().T
        weights = []
        for logits, true in zip(heads, targets, strict=True):
            is_known = ~np.isnan(true)
            found = torch.cat(logits, 1).flatten(0, 1).softmax(1).numpy()[is_known]
            labels, has_classes = true[is_known].astype(int), found.shape[1] > 1
            weights.append(class_weights(found, labels, _ACCURACY_WORTH) if has_classes else None)
        return weights

    def _rows(self, each: list[Array], size: int) -> Iterator[Tensor]:
        """Batches of row numbers, [member, row]. A member with fewer rows repeats some."""
        rows = np.array([np.resize(own, max(map(len, each))) for own in each])
        return iter(torch.split(torch.tensor(rows).to(self._device), size, 1))

    def batches(self, epoch: int) -> Iterator[Tensor]:
        rng = np.random.default_rng([self._seed, epoch])
        return self._rows(list(map(rng.permutation, self._train)), self._batch)

    def validation(self) -> Iterator[Tensor]:
        return self._rows(self._validation, 512)

    def loss(self, batch: Tensor) -> tuple[Tensor, int]:
        numbers, known, categories = (one[batch] for one in self.inputs)
        if self.network.training:
            numbers = numbers + _NOISE * torch.randn_like(numbers)
            known = known * (torch.rand_like(known) > _MASKED)
            categories = categories * (torch.rand_like(categories, dtype=torch.float32) > _MASKED)
        total = torch.zeros((), device=self._device)
        heads = self.network.logits(numbers, known, categories)
        targets = self._targets[batch].unbind(2)
        for logits, true, variance in zip(heads, targets, self._variances, strict=True):
            is_known, true = ~true.isnan(), true.nan_to_num()
            if logits.shape[2] == 1:
                losses = (logits[..., 0].sigmoid() - true).square() / variance
            else:
                losses = functional.cross_entropy(logits.mT, true.long(), reduction="none")
            total = total + (losses * is_known).mean()
        return total, batch.shape[1]


def train(request: TrainingRequest) -> Json:
    task = TableTask(request)
    epochs = int(np.clip(_STEPS // task.steps, _FEWEST_EPOCHS, _MOST_EPOCHS))
    params = Hyperparameters(epochs, _LEARNING_RATE, _WEIGHT_DECAY, request.settings["seed"])
    result = fit(task, params, request)
    example = {name: one[:2].cpu() for name, one in zip(_INPUTS, task.inputs, strict=True)}
    export(task.network, example, request.model / NETWORK)
    return result | {"class_weights": task.class_weights()}
