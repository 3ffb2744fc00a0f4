"""Runs an experiment from its file to its report."""

from pathlib import Path
from typing import Any, TypeVar

from lexspan.experiments.evidence import config as evidence_config
from lexspan.experiments.evidence import experiment as evidence
from lexspan.experiments.grid import Grid, find_data
from lexspan.experiments.sentences import config as sentences_config
from lexspan.experiments.sentences import experiment as sentences
from lexspan.files.inputs import read_toml
from lexspan.files.outputs import write_text
from lexspan.files.validation import checked
from lexspan.text.errors import InputError

SomeGrid = TypeVar("SomeGrid", bound=Grid)


def config_of(fields: dict[str, Any], shape: type[SomeGrid], path: Path) -> SomeGrid:
    try:
        return checked(fields, shape)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def run_experiment(path: Path, output: Path, data: str | None, device: str | None) -> str:
    """Runs the experiment and returns its tables as Markdown. `data` overrides the file's own data folder."""
    fields = read_toml(path)
    if fields.get("job") == "evidence":
        protocol = config_of(fields, evidence_config.Config, path)
        report = evidence.run(protocol, find_data(protocol, path, data), output, device)
    else:
        grid = config_of(fields, sentences_config.Config, path)
        report = sentences.run(grid, find_data(grid, path, data), output, device)
    write_text([report], output / "results.md")
    return report
