"""Downloads from Hugging Face."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexspan.text.errors import ModelError
from lexspan.text.extras import needs_extra


def is_hub_id(name: str) -> bool:
    return bool(re.fullmatch(r"\w[\w.-]*/[\w.-]+", name))


def fetch_files(name: str, files: Sequence[str], failure: str) -> Path:
    """The folder that holds these files of a model. Once they are cached, nothing is asked of the network."""
    with hub(name, failure) as client:
        paths = [client.try_to_load_from_cache(name, file) for file in files]
        if not all(isinstance(path, str) for path in paths):
            paths = [client.hf_hub_download(name, file) for file in files]
    return Path(paths[0]).parent


def fetch_all(name: str, failure: str, kind: str = "model", pattern: str | None = None) -> Path:
    """The folder that holds the newest files of a model or a "dataset"."""
    with hub(name, failure) as client:
        return Path(client.snapshot_download(name, repo_type=kind, allow_patterns=pattern))


@contextmanager
def hub(name: str, failure: str) -> Iterator[Any]:
    """The hub's library. Any of its errors is reported as `failure`."""
    with needs_extra("hub", f"{name}: no such folder, and fetching it from Hugging Face"):
        import huggingface_hub
    try:
        yield huggingface_hub
    except Exception as error:  # the hub's errors share no base across its versions
        raise ModelError(f"{failure} ({type(error).__name__})") from error
