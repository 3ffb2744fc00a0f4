"""Measures a text in a Hugging Face tokenizer's tokens."""

from collections.abc import Callable
from pathlib import Path

from lexspan.files.hub import fetch_files
from lexspan.files.outputs import without_surrogates
from lexspan.text.errors import ModelError
from lexspan.text.extras import needs_extra

FILE = "tokenizer.json"
UNUSABLE = f"no usable {FILE} there or on Hugging Face"


def tokenizer_file(name: str) -> Path:
    path = Path(name) if Path(name).exists() else fetch_files(name, [FILE], f"{name}: {UNUSABLE}")
    return path / FILE if path.is_dir() else path


def token_counter(name: str) -> Callable[[str], int]:
    """From a file, a folder or a Hugging Face id. Special tokens count, as the model's input holds them too."""
    with needs_extra("hub", "--tokenizer"):
        from tokenizers import Tokenizer
    path = tokenizer_file(name)
    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # tokenizers raises Exception itself
        raise ModelError(f"{name}: {UNUSABLE} ({type(error).__name__})") from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return lambda text: len(tokenizer.encode(without_surrogates(text)))
