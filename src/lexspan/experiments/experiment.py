"""Runs an experiment from its file to its report."""

from pathlib import Path

from lexspan.core.inputs import read_toml
from lexspan.core.outputs import open_output
from lexspan.experiments.evidence import config as evidence_config
from lexspan.experiments.evidence import experiment as evidence
from lexspan.experiments.grid import checked, find_data
from lexspan.experiments.sentences import config as sentences_config
from lexspan.experiments.sentences import experiment as sentences


def run_experiment(path: Path, output: Path, data: str | None, device: str | None) -> str:
    """Returns the tables as Markdown. `data` takes the place of the file's own."""
    fields = read_toml(path)
    if fields.get("job") == "evidence":
        protocol = checked(evidence_config.Config, fields, path)
        report = evidence.run(protocol, find_data(protocol, path, data), output, device)
    else:
        grid = checked(sentences_config.Config, fields, path)
        report = sentences.run(grid, find_data(grid, path, data), output, device)
    with open_output(output / "results.md") as file:
        file.write(report.encode(errors="replace"))
    return report
