"""The two trainings of the ensemble: on sounds, and then on pairs. They run in a subprocess."""

from collections.abc import Iterator
from math import ceil
from typing import cast

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn import functional

from ...common.batch.job.job import Json
from ...common.learning.models.folder import WEIGHTS
from ...common.learning.training.fit_loop import Hyperparameters, TrainingRequest, fit, set_up_torch
from .ensemble import MEMBERS, Ensemble, Reader, Readers
from .rows import LESSONS, READERS
from .task import PairBatches, export_siamese, pair_epochs

_SOUND_RATE, _PAIR_RATE, _WEIGHT_DECAY = 0.008, 0.003, 0.1
_STEPS_IN_EPOCH, _SMALLEST_BATCH, _LARGEST_BATCH = 120, 256, 1024
_SOUND_EPOCHS, _HELD_ONE_IN, _PAIRS_WANTED = 6, 200, 2_400_000
_AT_ONCE = 512  # rows; on the CPU, larger batches of pairs are no faster
_FEWEST_TO_CALIBRATE, _MOST_TO_CALIBRATE = 50, 1_000_000  # rows of each class, and in all


class SoundTask:
    """Each reader takes the words in an order of its own, and one of their pronunciations."""

    def __init__(self, request: TrainingRequest) -> None:
        lessons, self._seed = np.load(request.data / LESSONS), request.settings["seed"]
        self._windows = torch.from_numpy(lessons["taught"]).long().to(request.device)
        self._sounds = torch.from_numpy(lessons["sounds"]).long().to(request.device)
        set_up_torch(count := len(self._sounds), self._seed)
        self.network = Readers(lessons["slots"].tolist()).to(request.device)
        order = np.random.default_rng(self._seed).permutation(count)
        self._held, self._train = np.split(order, [1 + count // _HELD_ONE_IN])
        batch = np.clip(count // _STEPS_IN_EPOCH, _SMALLEST_BATCH, _LARGEST_BATCH)
        self.steps = ceil(len(self._train) / batch)

    def batches(self, epoch: int) -> Iterator[Tensor]:
        """[word or variant, member, row]"""
        rng = np.random.default_rng([self._seed, epoch])
        words = np.array([rng.permutation(self._train) for _ in range(MEMBERS)])
        drawn = np.array([words, rng.integers(self._sounds.shape[1], size=words.shape)])
        return iter(torch.from_numpy(drawn).to(self._sounds.device).tensor_split(self.steps, 2))

    def validation(self) -> Iterator[Tensor]:
        words = np.tile(self._held, (MEMBERS, 1))
        yield torch.from_numpy(np.array([words, np.zeros_like(words)])).to(self._sounds.device)

    def loss(self, batch: Tensor) -> tuple[Tensor, int]:
        losses = [
            cast(Reader, reader).loss(self._windows[words], self._sounds[words, variants])
            for reader, words, variants in zip(self.network.members, *batch, strict=True)
        ]
        return torch.stack(losses).mean(), batch.shape[2]


class HeadTask(PairBatches):
    """Each phrase is read once, before the first epoch."""

    def __init__(self, request: TrainingRequest) -> None:
        lessons = np.load(request.data / LESSONS)
        windows = torch.from_numpy(lessons["phrases"]).to(request.device)
        super().__init__(request, len(windows), _AT_ONCE)
        self.network = Ensemble(lessons["slots"].tolist())
        readers = self.network.encoder.readers
        readers.load_state_dict(load_file(request.data / READERS))
        self.network.to(request.device)
        self._read = torch.cat([readers(some.long()).half() for some in windows.split(_AT_ONCE)], 1)

    def _logits(self, batch: Tensor) -> Tensor:
        sides = (self._read.index_select(1, side).float() for side in batch.T[:2])
        return self.network.head.logits(*map(self.network.encoder.parts, sides))

    def loss(self, batch: Tensor) -> tuple[Tensor, int]:
        """Each member learns alone, and they are validated together."""
        logits = self._logits(batch)
        logits = logits if self.network.training else logits.mean(0)
        rhyme = batch[:, 2].float().expand_as(logits)
        return functional.binary_cross_entropy_with_logits(logits, rhyme), len(batch)

    def calibrate(self) -> None:
        """Platt scaling on the validation rows.

        The readers know the training words too well, so the heads ask too much of other words.
        """
        rows = self.held[:: 1 + len(self.held) // _MOST_TO_CALIBRATE]
        if np.bincount(rows[:, 2], minlength=2).min() < _FEWEST_TO_CALIBRATE:
            return
        self.network.to(self.device)
        with torch.no_grad():
            batches = self.on_device(rows).split(_AT_ONCE)
            logits = torch.cat([self._logits(batch).mean(0) for batch in batches]).cpu()
        scaling = LogisticRegression().fit(logits.numpy()[:, None], rows[:, 2])
        self.network.cpu().head.calibration[:] = torch.tensor(
            [scaling.coef_.item(), scaling.intercept_.item()]
        )


def train_readers(request: TrainingRequest) -> Json:
    """`--epochs` may shorten this, and `--learning-rate` is for the pairs alone."""
    epochs = min(request.settings["epochs"] or _SOUND_EPOCHS, _SOUND_EPOCHS)
    params = Hyperparameters(epochs, _SOUND_RATE, _WEIGHT_DECAY, request.settings["seed"], True)
    settings = request.settings | {"epochs": None, "learning_rate": None}
    return fit(SoundTask(request), params, request._replace(settings=settings))


def train_heads(request: TrainingRequest) -> Json:
    task, seed = HeadTask(request), request.settings["seed"]
    epochs = pair_epochs(_PAIRS_WANTED, task.rows)
    result = fit(task, Hyperparameters(epochs, _PAIR_RATE, _WEIGHT_DECAY, seed), request)
    task.calibrate()
    save_file(task.network.state_dict(), request.model / WEIGHTS)
    return result | export_siamese(task.network, request.model)
