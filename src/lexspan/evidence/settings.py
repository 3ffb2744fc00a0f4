"""How an evidence model is trained."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.corpus import key_of
from lexspan.files.fingerprints import fingerprint
from lexspan.files.settings import COMMON_OPTIONS, Option, check_settings

ASKED = "asked_labels"  # the key of a text whose annotators could choose from only some of the labels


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
    batch_words: int = 0
    hold_out: bool = True


PAPER = Settings("paper", "mv", "bert-base-uncased", 0, 10, 4, 5e-5, 512, freeze_embeddings=False, encoder_dropout=True)
PRESETS = {"default": Settings(), "paper": PAPER, "fast": Settings("fast", encoder="", epochs=12)}
FAST_OPTIONS = ("preset", "seed", "epochs")
OPTIONS = {
    "preset": Option(
        str,
        "paper is the tagger and recipe of Kurniawan et al. (2024); fast has no encoder, and picks whole sentences",
        choices=tuple(PRESETS),
    ),
    "method": Option(
        str, "fit the majority vote, each annotation apart, or all at once", choices=("mv", "rel", "soft")
    ),
    **COMMON_OPTIONS,
    "encoder_dropout": Option(bool, "keep the encoder's dropout on a CPU too, where it is slow"),
    "batch_words": Option(int, "add windows to a batch until it has so many words: for texts of mixed length", 0),
    "hold_out": Option(bool, "keep a tenth of the data apart, to choose the epoch and the thresholds"),
}


def settings_for(options: Mapping[str, Any]) -> Settings:
    """The preset's settings, with these changed."""
    if options.get("preset") == "fast":
        check_settings(options, {name: OPTIONS[name] for name in FAST_OPTIONS}, "the fast preset")
    check_settings(options, OPTIONS, "an evidence model")
    return replace(PRESETS[options.get("preset", "default")], **options)


def model_key(settings: Settings, documents: Sequence[Annotated]) -> str:
    """The same for two trainings only if they would give the same model."""
    return fingerprint([asdict(settings), key_of(documents), [d.other_fields.get(ASKED) for d in documents]])
