"""Feeds the pairs to a network. This runs in the training process."""

from collections.abc import Iterator
from math import ceil
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ...common.batch.job.job import Json
from ...common.learning.models.rhyme_model import ENCODER, HEAD, LONGEST
from ...common.learning.training.fit_loop import (
    Hyperparameters,
    TrainingRequest,
    export,
    fit,
    set_up_torch,
)
from ...common.runtime.arrays import Array
from .networks import Siamese
from .rows import TOKENIZED, Rows, open_rows

_LEARNING_RATE, _WEIGHT_DECAY = 0.008, {"char": 0.15, "phoneme": 0.05}
_PAIRS_WANTED, _FEWEST_EPOCHS, _MOST_EPOCHS = {"char": 2_000_000, "phoneme": 1_000_000}, 2, 20
_STEPS_WANTED, _SMALLEST_BATCH, _LARGEST_BATCH = 400, 32, {"cpu": 8192, "cuda": 16384}
# Rows are shuffled within windows of random runs, so a file sorted by label needs no more memory.
_RUN, _RUNS_IN_WINDOW = 512, 8192
_ADDED_PER_PAIR, _MOST_ADDED = 1.5, 1536  # dictionary words in a batch


class PairTask:
    def __init__(self, folder: Path, arch: str, seed: int, device: torch.device) -> None:
        self._train, self._held = open_rows(folder, "train"), open_rows(folder, "validation")
        self._device, self._seed = device, seed
        set_up_torch(len(self._train), seed)
        tokenized = np.load(folder / TOKENIZED)
        sounds, self._added = tokenized["sounds"], int(tokenized["added"])
        self.network = Siamese(arch, sounds.shape[1], int(sounds.max(initial=0)) + 1).to(device)
        # Readings are ranked by length, so the sorted ranks in a batch are ready to be packed.
        order = np.argsort(-tokenized["lengths"], kind="stable")
        self._rank = self._on_device(np.argsort(order)[tokenized["readings"]])
        by_rank = np.full((len(order), sounds.shape[1]), -1, np.int64)
        by_rank[np.argsort(order)[tokenized["readings"][:, 0]]] = sounds
        self._sounds = self._on_device(by_rank)
        self._starts = self._on_device(tokenized["starts"][order])
        self._lengths = self._on_device(tokenized["lengths"][order].clip(1))
        self._tokens = self._on_device(np.r_[tokenized["tokens"], np.zeros(LONGEST, np.uint8)])
        largest = _LARGEST_BATCH[self._device.type]
        wanted = max(len(self._train) // _STEPS_WANTED, _SMALLEST_BATCH)
        self._batch = min(1 << wanted.bit_length() - 1, largest)
        self.rows = len(self._train)
        self.steps = ceil(self.rows / self._batch)

    def _on_device(self, values: Array) -> Tensor:
        return torch.from_numpy(np.array(values)).to(self._device)

    def batches(self, epoch: int) -> Iterator[Tensor]:
        rng = np.random.default_rng([self._seed, epoch])
        whole = len(self._train) // _RUN
        # The last, shorter run comes last, so that only one batch is short.
        runs = np.r_[rng.permutation(whole), whole]
        for first in range(0, len(runs), _RUNS_IN_WINDOW):
            starts = (runs[first : first + _RUNS_IN_WINDOW] * _RUN).tolist()
            rows = self._on_device(np.concatenate([self._train[at : at + _RUN] for at in starts]))
            yield from self._batched(rows, rng)

    def _batched(self, rows: Tensor, rng: np.random.Generator) -> list[Tensor]:
        """Put the phrases in random groups, and fill a batch with pairs from two or three groups.

        It then has far fewer distinct phrases to encode than one drawn at random.
        """
        groups = int((2 * len(rows) / self._batch) ** 0.5) + 1
        grouped = self._on_device(rng.integers(groups, size=len(self._rank)))[rows[:, :2]]
        shuffler = torch.Generator(self._device).manual_seed(int(rng.integers(2**32)))
        within = torch.rand(len(rows), generator=shuffler, device=self._device, dtype=torch.float64)
        order = (grouped.amin(1) * groups + grouped.amax(1) + within).argsort()
        batches = rows[order].split(self._batch) if len(rows) else ()
        return [batches[index] for index in rng.permutation(len(batches))]

    def validation(self) -> Iterator[Tensor]:
        """A table too small to hold rows back is validated on its training rows."""
        rows: Rows = self._held if len(self._held) else self._train
        size = 16 * _LARGEST_BATCH[self._device.type]
        return (self._on_device(rows[start : start + size]) for start in range(0, len(rows), size))

    def loss(self, batch: Tensor) -> tuple[Tensor, int]:
        network, readings = self.network, self._rank[batch[:, :2]]
        teacher, wanted = network.sounds if network.training else None, readings.flatten()
        if teacher and self._added:  # The dictionary's words are the last phrases.
            count = min(int(_ADDED_PER_PAIR * len(batch)), _MOST_ADDED)
            drawn = -1 - torch.randint(self._added, (count,)).to(self._device)
            wanted = torch.cat([wanted, self._rank[drawn, 0]])
        phrases, places = wanted.unique(return_inverse=True)
        encoded = self._encode(phrases)
        vectors = torch.nn.functional.embedding(
            places[: readings.numel()].view_as(readings), encoded
        )
        loss = network.head.loss(vectors[:, 0], vectors[:, 1], batch[:, 2].float())
        if teacher:
            loss = loss + teacher.loss(encoded, self._sounds[phrases])
        return loss, len(batch)

    def _encode(self, phrases: Tensor) -> Tensor:
        """Encode the batch's distinct readings, longest first, without their padding."""
        lengths, encoder = self._lengths[phrases], self.network.encoder
        sizes = lengths.cpu()
        steps = torch.arange(int(sizes[0]), device=self._device)
        tokens = self._tokens[self._starts[phrases, None] + steps].long()
        tokens *= steps < lengths[:, None]
        if self._device.type == "cuda":
            vectors: Tensor = encoder(tokens, sizes)
            return vectors
        # On the CPU, only rows of one length take the fast path.
        distinct, counts = sizes.unique_consecutive(return_counts=True)
        groups = zip(tokens.split(counts.tolist()), distinct.tolist(), strict=True)
        return torch.cat([encoder(rows[:, :length]) for rows, length in groups])


def train(request: TrainingRequest) -> Json:
    arch, seed = request.settings["arch"], request.settings["seed"]
    task = PairTask(request.data, arch, seed, request.device)
    epochs = int(np.clip(_PAIRS_WANTED[arch] // task.rows, _FEWEST_EPOCHS, _MOST_EPOCHS))
    params = Hyperparameters(epochs, _LEARNING_RATE, _WEIGHT_DECAY[arch], seed, arch == "char")
    result = fit(task, params, request)
    encoder, head = task.network.encoder, task.network.head
    export(encoder, {"tokens": torch.ones(2, 5, dtype=torch.int64)}, request.model / ENCODER, 2)
    vectors = {name: torch.ones(2, encoder.width) for name in ("one", "other")}
    export(head, vectors, request.model / HEAD)
    return result | {"width": encoder.width}
