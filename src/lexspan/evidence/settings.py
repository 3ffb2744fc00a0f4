"""How an evidence model is trained."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from lexspan.core.settings import COMMON_OPTIONS, Option, check_settings


@dataclass(frozen=True)
class Settings:
    preset: str = "default"  # which also decides the tagger and its decoding
    method: str = "soft"
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    seed: int = 0
    epochs: int = 6
    batch_size: int = 8
    learning_rate: float = 2e-4
    length: int = 512
    freeze_embeddings: bool = True
    encoder_dropout: bool = False


PAPER = Settings("paper", "mv", "bert-base-uncased", 0, 10, 4, 5e-5, 512, freeze_embeddings=False, encoder_dropout=True)
PRESETS = {"default": Settings(), "paper": PAPER}
OPTIONS = {
    "preset": Option(str, "paper is the tagger and recipe of Kurniawan et al. (2024)", choices=tuple(PRESETS)),
    "method": Option(
        str, "fit the majority vote, each annotation apart, or all at once", choices=("mv", "rel", "soft")
    ),
    **COMMON_OPTIONS,
    "encoder_dropout": Option(bool, "keep the encoder's dropout on a CPU too, where it is slow"),
}


def settings_for(options: Mapping[str, Any]) -> Settings:
    """The preset's settings, with these changed."""
    check_settings(options, OPTIONS, "an evidence model")
    return replace(PRESETS[options.get("preset", "default")], **options)
