"""What the ensembles of networks share. Only the training process imports this."""

import torch
from torch import Tensor, nn


class Linears(nn.Module):
    """A batch of linear layers: one for each index of the leading dimensions."""

    def __init__(self, *shape: int) -> None:
        super().__init__()
        self.weight = nn.Parameter((2 * torch.rand(shape) - 1) / shape[-2] ** 0.5)
        self.bias = nn.Parameter(torch.zeros(*shape[:-2], 1, shape[-1]))

    def forward(self, inputs: Tensor) -> Tensor:
        return inputs @ self.weight + self.bias
