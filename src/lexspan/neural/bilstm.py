"""A bidirectional LSTM that padding cannot reach."""

import torch
from torch import Tensor, nn


class BiLstm(nn.Module):
    """Two plain LSTMs, because on a CPU packed sequences miss the fused kernel."""

    def __init__(self, width: int, hidden_each_way: int) -> None:
        super().__init__()
        self.onward = nn.LSTM(width, hidden_each_way, batch_first=True)
        self.backward = nn.LSTM(width, hidden_each_way, batch_first=True)

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        positions = torch.arange(inputs.shape[1], device=inputs.device)
        mirror = ((lengths[:, None] - 1 - positions) % len(positions))[..., None]  # padding stays at the end
        backward = self.backward(inputs.take_along_dim(mirror, 1))[0].take_along_dim(mirror, 1)
        return torch.cat([self.onward(inputs)[0], backward], 2)
