"""Where tensors live, and at what precision they are multiplied."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from lexspan.text.errors import InputError


def choose_device(name: str | None) -> torch.device:
    """The named device or, without a name, a CUDA GPU if there is one. No other kind is tested."""
    if name is None:
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        torch.ones(1, device=name).item()
    except (RuntimeError, AssertionError, ImportError) as error:  # each backend raises its own
        raise InputError(f"device {name!r} cannot be used: {str(error).splitlines()[0][:120]}") from error
    return torch.device(name)


def mixed_precision(device: torch.device) -> torch.autocast:
    """bfloat16, where the hardware has it."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def padded(rows: Iterable[Sequence[object]], device: torch.device, multiple: int = 1) -> Tensor:
    """The rows as one tensor, filled with zeros to a width that is a multiple of `multiple`."""
    batch = pad_sequence([torch.tensor(list(row)) for row in rows], batch_first=True)
    filling = batch.new_zeros(len(batch), -batch.shape[1] % multiple, *batch.shape[2:])
    return torch.cat([batch, filling], 1).to(device)
