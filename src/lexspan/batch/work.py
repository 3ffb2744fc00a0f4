"""The one function that does a shard, wherever it runs."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from lexspan.batch.formats import Format
from lexspan.batch.jobs import Job
from lexspan.batch.shards import Shard
from lexspan.core.errors import InputError
from lexspan.core.limits import LimitError, Limits
from lexspan.core.outputs import open_output
from lexspan.documents.document import Document


@dataclass
class Outcome:
    documents: int = 0  # that are in the output
    failures: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Task:
    job: Job
    format: Format
    text_key: str
    limits: Limits

    def do(self, shard: Shard) -> tuple[bytes, Outcome]:
        self.job.find("")  # a fault of the model or the settings ends the run, and is no document's
        results, outcome = [], Outcome()
        for place, document in shard.documents(self.text_key, self.limits):
            if isinstance(document, Document):
                try:
                    results.append(self.format.result(self.job, document, self.job.find(document.text)))
                    outcome.warnings += filter(None, [document.warning])
                except (InputError, RecursionError) as error:
                    outcome.failures.append(f"{place}: {error}")
            elif isinstance(document, LimitError):
                outcome.failures.append(f"{document}; --{document.limit.replace('_', '-')} raises that limit")
            else:
                outcome.failures.append(str(document))
        outcome.documents = len(results)
        return self.format.packed(results, self.job, shard) if results else b"", outcome

    def save(self, shard: Shard, part: Path, receipt: Path) -> None:
        """The receipt comes last, and says that the part is whole."""
        if not receipt.parent.is_dir():
            raise InputError(f"{receipt.parent}: a worker cannot see this folder; workers must share the output's disk")
        data, outcome = self.do(shard)
        if outcome.documents:
            with open_output(part) as output:
                output.write(data)
        with open_output(receipt) as output:
            output.write(json.dumps(asdict(outcome)).encode())


def read_receipt(path: Path) -> Outcome:
    return Outcome(**json.loads(path.read_bytes()))
