"""Reads an experiment's TOML file, and finds its data."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from lexspan.core.errors import InputError
from lexspan.core.extras import needs_extra

Seeds = Annotated[list[int], Field(min_length=1)]
Names = Annotated[list[str], Field(min_length=1)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Grid(Strict):
    """What the two jobs' files have in common."""

    job: Literal["sentences", "evidence"] = "sentences"
    title: str = "Results"
    data: str | None = None
    seeds: Seeds = [0]
    keep_models: bool = True


SomeGrid = TypeVar("SomeGrid", bound=Grid)


def checked(shape: type[SomeGrid], fields: dict[str, Any], path: Path) -> SomeGrid:
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        # A wrong job comes first, and then a misspelling.
        fault = max(error.errors(), key=lambda fault: (fault["loc"] == ("job",), fault["type"] == "extra_forbidden"))
        keys = [str(key + 1 if isinstance(key, int) else key) for key in fault["loc"] if "[" not in str(key)]
        cause = "no such key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
        raise InputError(": ".join(filter(None, [str(path), ".".join(keys), cause]))) from error


def find_data(grid: Grid, path: Path, source: str | None) -> Path:
    """`source` takes the place of the grid's own, which is relative to its file."""
    if not source and grid.data:
        source = str(path.parent / grid.data) if (path.parent / grid.data).exists() else grid.data
    if not source:
        raise InputError(f"{path}: names no data; give a folder or a Hugging Face data set as --data")
    return Path(source) if Path(source).exists() else download(source)


def download(name: str) -> Path:
    if not re.fullmatch(r"\w[\w.-]*/[\w.-]+", name):
        raise InputError(f"{name}: no such folder")
    with needs_extra("hub", f"{name}: no such folder, and fetching it from Hugging Face"):
        from huggingface_hub import snapshot_download
    try:
        return Path(snapshot_download(name, repo_type="dataset", allow_patterns="*.jsonl*"))
    except Exception as error:  # the hub's errors share no base across its versions
        raise InputError(
            f"{name}: no such folder, and no data set of that name came from Hugging Face ({type(error).__name__})"
        ) from error
