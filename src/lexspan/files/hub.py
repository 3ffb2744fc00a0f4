"""Downloads from Hugging Face."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexspan.text.errors import ModelError
from lexspan.text.extras import needs_extra

# The default encoders are pinned, so that a new upload under one of their names changes no result.
REVISIONS = {
    "ibm-granite/granite-embedding-107m-multilingual": "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    "sentence-transformers/all-MiniLM-L12-v2": "a50ef00143b4d5391434df20ae11632588ac25be",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "distilbert-base-multilingual-cased": "45c032ab32cc946ad88a166f7cb282f58c753c2e",
}

log = logging.getLogger(__name__)


def is_hub_id(name: str) -> bool:
    return bool(re.fullmatch(r"\w[\w.-]*/[\w.-]+", name))


def fetch_files(name: str, files: Sequence[str], failure: str) -> Path:
    """The folder that holds these files of a model. Once they are cached, nothing is asked of the network."""
    revision = REVISIONS.get(name)
    with hub(name, failure) as client:
        paths = [client.try_to_load_from_cache(name, file, revision=revision) for file in files]
        if not all(isinstance(path, str) for path in paths):
            urls = [client.hf_hub_url(name, file, revision=revision) for file in files]
            megabytes = round(sum(client.get_hf_file_metadata(url).size or 0 for url in urls) / 1e6)
            size = f" ({megabytes} MB)" if megabytes else ""
            log.warning("downloading %s from Hugging Face%s; later runs use the cached copy", name, size)
            paths = [client.hf_hub_download(name, file, revision=revision) for file in files]
    return Path(paths[0]).parent


def fetch_all(name: str, failure: str, kind: str = "model", pattern: str | None = None) -> Path:
    """The folder that holds the newest files of a model or a "dataset"."""
    with hub(name, failure) as client:
        return Path(client.snapshot_download(name, repo_type=kind, allow_patterns=pattern))


@contextmanager
def hub(name: str, failure: str) -> Iterator[Any]:
    """Yields the module huggingface_hub. Any error in the block is reported with the message `failure`."""
    with needs_extra("hub", f"{name}: no such folder, and fetching it from Hugging Face"):
        import huggingface_hub
    try:
        yield huggingface_hub
    except Exception as error:  # the hub's errors share no base across its versions
        raise ModelError(f"{failure} ({type(error).__name__})") from error
