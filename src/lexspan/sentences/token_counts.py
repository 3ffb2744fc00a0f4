"""Measures a text in a Hugging Face tokenizer's tokens."""

from collections.abc import Callable
from pathlib import Path

from lexspan.core.errors import ModelError
from lexspan.core.extras import needs_extra
from lexspan.core.outputs import without_surrogates

FILE = "tokenizer.json"


def token_counter(name: str) -> Callable[[str], int]:
    """From a file, a folder or a Hugging Face id. Special tokens count, as the model's input holds them too."""
    with needs_extra("hub", "--tokenizer"):
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer
    path = Path(name, FILE) if Path(name).is_dir() else Path(name)
    try:
        tokenizer = Tokenizer.from_file(str(path if Path(name).exists() else hf_hub_download(name, FILE)))
    except Exception as error:  # tokenizers raises Exception itself
        raise ModelError(f"{name}: no usable {FILE} there or on Hugging Face ({type(error).__name__})") from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return lambda text: len(tokenizer.encode(without_surrogates(text)))
