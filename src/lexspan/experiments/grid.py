"""Reads an experiment's TOML file, and finds its data."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from lexspan.files.hub import fetch_all, is_hub_id
from lexspan.files.validation import Strict
from lexspan.text.errors import InputError

Seeds = Annotated[list[int], Meta(min_length=1)]
Names = Annotated[list[str], Meta(min_length=1)]


class Grid(Strict, kw_only=True):
    """The keys that the files of sentence experiments and of evidence experiments share."""

    job: Literal["sentences", "evidence"] = "sentences"
    title: str = "Results"
    data: str | None = None
    seeds: Seeds = field(default_factory=lambda: [0])
    systems: dict[str, dict[str, Any]] = field(default_factory=dict)
    keep_models: bool = True


class System(Struct):
    """The keys of a [systems.NAME] table that are not training settings."""

    seeds: Seeds | None = None

    @classmethod
    def settings_in(cls, table: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in table.items() if key not in cls.__struct_fields__}


def find_data(grid: Grid, path: Path, source: str | None) -> Path:
    """The data folder, downloaded if need be. `source` overrides the file's own, which is relative to that file."""
    if not source and grid.data:
        source = str(path.parent / grid.data) if (path.parent / grid.data).exists() else grid.data
    if not source:
        raise InputError(f"{path}: names no data; give a folder or a Hugging Face data set as --data")
    if Path(source).exists():
        return Path(source)
    if not is_hub_id(source):
        raise InputError(f"{source}: no such folder")
    failure = f"{source}: no such folder, and no data set of that name came from Hugging Face"
    return fetch_all(source, failure, "dataset", "*.jsonl*")
