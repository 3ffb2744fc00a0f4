"""Runs a sentence experiment."""

import logging
from dataclasses import asdict
from pathlib import Path

from lexspan.experiments.reports import write_json
from lexspan.experiments.sentences.chart import speed_chart
from lexspan.experiments.sentences.config import Config
from lexspan.experiments.sentences.data import read_parts
from lexspan.experiments.sentences.plan import Plan
from lexspan.experiments.sentences.runs import complete, saved_result
from lexspan.experiments.sentences.tables import markdown, summarise
from lexspan.files.outputs import open_output

log = logging.getLogger(__name__)


def run(config: Config, data: Path, output: Path, device: str | None) -> str:
    """Returns the tables as Markdown."""
    plan = Plan(config, read_parts(data, {"train", *(table.test for table in config.tables)}))
    for planned in plan.tables:
        if not any(runs for row in planned.rows for runs in row.runs.values()):
            log.warning("not run: %s has no documents for the table %r", data, planned.table.title)

    results = {key: saved_result(run, output) for key, run in plan.runs.items()}
    log.info("%d runs, of which %d have saved scores", len(results), sum(bool(r["cells"]) for r in results.values()))
    for key, run in plan.runs.items():
        complete(run, config, output, device)
        results[key] = saved_result(run, output)

    summaries = [summarise(planned, results) for planned in plan.tables]
    write_json(
        output / "results.json", {"title": config.title, "tables": list(map(asdict, summaries)), "runs": results}
    )
    if any(summary.speed for summary in summaries):
        with open_output(output / "speed.svg") as file:
            file.write(speed_chart([line for summary in summaries if summary.speed for line in summary.lines]))
    return markdown(config.title, summaries)
