"""`--arch char` for English: networks that have learnt how spellings sound, and a head for each.

Their mean is right far more often than one network of the same cost, as they misread other words.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...common.learning.training.layers import Linears
from .rows import WINDOW

MEMBERS = 4
_LETTER, _CONTEXT, _HIDDEN, _PROJECTED = 16, 64, 192, 96
_COMPARED = 5  # the first slots of sounds, whose agreement the heads see
_ROOT_SCALE = 3  # brings the probabilities' roots near the size of the hidden units
_OTHER_SLOTS = 0.15  # the weight of each, beside the first


class _Residual(nn.Sequential):
    def __init__(self, width: int) -> None:
        layers = nn.Linear(width, width), nn.SiLU(), nn.Linear(width, width)
        super().__init__(nn.LayerNorm(width), *layers)

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = inputs + super().forward(inputs)  # type: ignore[no-untyped-call]
        return outputs


class _LastState(nn.Module):
    def __init__(self, units: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(_CONTEXT, units, batch_first=True)

    def forward(self, inputs: Tensor) -> Tensor:
        state: Tensor = self.lstm(inputs)[1][0][0]
        return state


class Reader(nn.Module):
    """Reads a phrase's last letters, each among its neighbours, and names their sounds."""

    def __init__(self, slots: Sequence[int], is_recurrent: bool) -> None:
        super().__init__()
        self.slots, self._reach = list(slots), 3 if is_recurrent else 2
        self.letters = nn.Embedding(256, _LETTER)
        self.context = nn.Linear(_LETTER * (2 * self._reach + 1), _CONTEXT)
        if is_recurrent:
            layers = [_LastState(128), nn.Linear(128, _HIDDEN), nn.SiLU()]
        else:
            layers = [nn.Flatten(), nn.Linear(_CONTEXT * WINDOW, _HIDDEN)]
            layers += [_Residual(_HIDDEN), _Residual(_HIDDEN)]
        self.body = nn.Sequential(*layers, nn.LayerNorm(_HIDDEN))
        self.sounds = nn.Linear(_HIDDEN, sum(slots))

    def _read(self, windows: Tensor) -> tuple[Tensor, Sequence[Tensor]]:
        letters = functional.pad(self.letters(windows), (0, 0, self._reach, self._reach))
        around = [letters[:, at : at + WINDOW] for at in range(2 * self._reach + 1)]
        hidden = self.body(self.context(torch.cat(around, 2)).relu())
        return hidden, self.sounds(hidden).split(self.slots, 1)

    def forward(self, windows: Tensor) -> Tensor:
        """The hidden layer, and the roots of the probabilities of the sounds that are compared."""
        hidden, logits = self._read(windows)
        roots = (_ROOT_SCALE * slot.softmax(1).sqrt() for slot in logits[:_COMPARED])
        return torch.cat([hidden, *roots], 1)

    def loss(self, windows: Tensor, sounds: Tensor) -> Tensor:
        first, *others = map(functional.cross_entropy, self._read(windows)[1], sounds.unbind(1))
        return first + _OTHER_SLOTS * torch.stack(others).sum()


class Readers(nn.Module):
    def __init__(self, slots: Sequence[int]) -> None:
        super().__init__()
        self.members = nn.ModuleList(Reader(slots, n % 2 == 0) for n in range(MEMBERS))

    def forward(self, windows: Tensor) -> Tensor:
        """[member, phrase, width]"""
        return torch.stack([member(windows) for member in self.members])


class EnsembleEncoder(nn.Module):
    """The readers stay as they are. Pairs train only a projection of what they give."""

    def __init__(self, slots: Sequence[int]) -> None:
        super().__init__()
        self.width = MEMBERS * (_PROJECTED + sum(slots[:_COMPARED]))
        self.readers = Readers(slots).requires_grad_(False)
        self.project = Linears(MEMBERS, _HIDDEN + sum(slots[:_COMPARED]), _PROJECTED)

    def parts(self, read: Tensor) -> tuple[Tensor, Tensor]:
        """The projection and the sounds, each as [member, phrase, width]."""
        return self.project(read), read[:, :, _HIDDEN:]

    def forward(self, tokens: Tensor) -> Tensor:
        windows = functional.pad(tokens, (WINDOW, 0))[:, -WINDOW:]
        return torch.cat(self.parts(self.readers(windows)), 2).transpose(0, 1).flatten(1)


class EnsembleHead(nn.Module):
    def __init__(self, slots: Sequence[int]) -> None:
        super().__init__()
        first = Linears(MEMBERS, 2 * _PROJECTED + _COMPARED, 64)
        self.layers = nn.Sequential(
            first, nn.SiLU(), Linears(MEMBERS, 64, 32), nn.SiLU(), Linears(MEMBERS, 32, 1)
        )
        self.slot_of: Tensor
        slot_of = torch.eye(_COMPARED).repeat_interleave(torch.tensor(slots[:_COMPARED]), 0)
        self.register_buffer("slot_of", slot_of, False)
        self.calibration: Tensor  # a factor and an offset for the members' mean logit
        self.register_buffer("calibration", torch.tensor([1.0, 0.0]))

    def logits(self, one: Sequence[Tensor], other: Sequence[Tensor]) -> Tensor:
        """[member, pair], from each side's `parts`. The sides' order does not matter."""
        (a, a_sounds), (b, b_sounds) = one, other
        # For each slot, the chance that the two have the same sound there.
        chances = (a_sounds * b_sounds).square() @ self.slot_of / _ROOT_SCALE**4
        agreement = (chances + 1e-5).log() / 5
        logits: Tensor = self.layers(torch.cat([agreement, (a - b).abs(), a * b], 2))
        return logits[:, :, 0]

    def forward(self, one: Tensor, other: Tensor) -> Tensor:
        widths = [_PROJECTED, len(self.slot_of)]
        sides = (side.view(-1, MEMBERS, sum(widths)).transpose(0, 1) for side in (one, other))
        mean = self.logits(*(side.split(widths, 2) for side in sides)).mean(0)
        return (mean * self.calibration[0] + self.calibration[1]).sigmoid()


class Ensemble(nn.Module):
    def __init__(self, slots: Sequence[int]) -> None:
        super().__init__()
        self.encoder, self.head = EnsembleEncoder(slots), EnsembleHead(slots)
