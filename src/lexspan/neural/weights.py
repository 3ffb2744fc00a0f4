"""A module's weights as a safetensors file."""

from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import nn

from lexspan.text.errors import ModelError

WEIGHTS = "weights.safetensors"


def save_weights(module: nn.Module, folder: Path) -> None:
    (folder / WEIGHTS).write_bytes(save({name: value.cpu() for name, value in module.state_dict().items()}))


def load_weights(module: nn.Module, folder: Path) -> None:
    try:
        module.load_state_dict(load((folder / WEIGHTS).read_bytes()))
    except (SafetensorError, RuntimeError, OSError) as error:
        raise ModelError(f"{folder / WEIGHTS}: damaged: {' '.join(str(error).split())[:200]}") from error
