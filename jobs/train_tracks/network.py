"""An ensemble of small networks that run as one. Tensors are [member, row, …]."""

from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...common.learning.training.layers import Linears

MEMBERS = 8
_WAVES, _WAVE_SCALE = 12, 0.08
_EMBEDDING, _WIDTH, _DROPOUT = 12, 192, 0.2


class Ensemble(nn.Module):
    """Each input has a small network of its own. A trunk joins them, under a head per target."""

    def __init__(self, numbers: int, categories: Sequence[int], outputs: Sequence[int]) -> None:
        super().__init__()
        self.outputs = list(outputs)
        self._has_numbers, self._has_categories = numbers > 0, bool(categories)
        # Periodic embeddings let the network find narrow ranges in a number, as a tree would.
        self.frequencies = nn.Parameter(_WAVE_SCALE * torch.randn(MEMBERS, numbers, 1, _WAVES))
        self.of_number = Linears(MEMBERS, numbers, 2 * _WAVES + 2, _EMBEDDING)
        *starts, total = accumulate([size + 1 for size in categories], initial=0)
        self.starts: Tensor
        offsets = total * torch.arange(MEMBERS)[:, None, None]
        self.register_buffer("starts", torch.tensor(starts, dtype=torch.int64) + offsets, False)
        self.of_category = nn.Parameter(0.1 * torch.randn(MEMBERS * total, _EMBEDDING))
        self.trunk = nn.Sequential(
            Linears(MEMBERS, _EMBEDDING * (numbers + len(categories)), _WIDTH),
            nn.SiLU(),
            nn.Dropout(_DROPOUT),
            Linears(MEMBERS, _WIDTH, _WIDTH),
            nn.SiLU(),
            nn.Dropout(_DROPOUT),
        )
        self.heads = Linears(MEMBERS, _WIDTH, sum(outputs))

    def logits(self, numbers: Tensor, known: Tensor, categories: Tensor) -> list[Tensor]:
        parts = []
        if self._has_numbers:
            values, known = numbers.transpose(1, 2)[..., None], known.transpose(1, 2)[..., None]
            angles = 2 * torch.pi * self.frequencies * values
            waves = torch.cat([angles.sin(), angles.cos(), values, torch.ones_like(values)], 3)
            parts.append(self.of_number(waves * known).relu().transpose(1, 2).flatten(2))
        if self._has_categories:
            embedded = functional.embedding(categories + self.starts, self.of_category)
            parts.append(embedded.flatten(2))
        outputs = self.heads(self.trunk(torch.cat(parts, 2))).float()
        return list(outputs.split(self.outputs, 2))

    def forward(self, numbers: Tensor, known: Tensor, categories: Tensor) -> Tensor:
        """The members' mean: class probabilities, or a number from 0 to 1. Inputs are [row, …]."""
        inputs = (one[None].expand(MEMBERS, -1, -1) for one in (numbers, known, categories))
        heads = zip(self.logits(*inputs), self.outputs, strict=True)
        outputs = [one.softmax(2) if size > 1 else one.sigmoid() for one, size in heads]
        return torch.cat(outputs, 2).mean(0)
