"""What becomes of an input's own keys and ids."""

import csv
import json
import subprocess
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from batches import CHUNK, MODELS

HIGHLIGHT = "highlight", "--model", MODELS / "evidence-fast-format-1", "--top", 1
WRITTEN = "id", "label", "score", "label_score", "needs_person", "spans", "units", "warnings", "start", "citation"
OWN = {key: f"my {key}" for key in (*WRITTEN, "document_id", "document_label", "start (lexspan)")}


def records_in(name):
    if name.endswith(".parquet"):
        return pq.read_table(name).to_pylist()
    lines = Path(name).read_text("utf-8-sig").splitlines()
    return list(csv.DictReader(lines) if name.endswith(".csv") else map(json.loads, lines))


@pytest.mark.parametrize(
    "command", [["split"], ["outline"], ["chunk", "--max-size", 99], HIGHLIGHT], ids=lambda x: x[0]
)
@pytest.mark.parametrize("output", ["o.jsonl", "o.parquet", "o.csv", "o.jsonl --rows", "o.parquet --rows"])
def test_no_value_of_the_input_is_lost(in_process, write_jsonl, command, output):
    write_jsonl("a.jsonl", [OWN | {"text": "Article 1\n\nthe rent is due.\n\nArticle 2\n\nthe fee is paid."}])
    in_process(*command, "a.jsonl", "-o", *output.split())
    assert set(OWN.values()) <= set(map(str, records_in(output.split()[0])[0].values()))


def test_a_renamed_column_keeps_its_type(in_process, tmp_path):
    pq.write_table(pa.table({"text": ["the rent is due."], "score": pa.array([9], pa.int8())}), tmp_path / "a.parquet")
    in_process(*HIGHLIGHT, "a.parquet", "-o", "o.parquet")
    schema = pq.read_schema("o.parquet")
    assert (schema.field("document_score").type, schema.field("score").type) == (pa.int8(), pa.float64())


def test_a_repeated_id_gives_no_two_rows_one_id_however_the_work_is_divided(write_jsonl, tmp_path):
    def rows_of(*arguments, **streams):
        done = subprocess.run([*CHUNK, "--rows", *arguments], capture_output=True, cwd=tmp_path, check=True, **streams)
        assert done.stderr.count(b"the id 'c1' is repeated") == 1
        return done.stdout or b"".join(part.read_bytes() for part in sorted(tmp_path.glob("out/part-*")))

    path = write_jsonl(
        "a.jsonl", [{"id": f"c{n % 3}", "text": "Please help.", "more": "x" * 30_000} for n in range(12)]
    )
    rows = rows_of(path)
    assert len({json.loads(line)["id"] for line in rows.splitlines()}) == 12
    assert rows_of("-", input=path.read_bytes()) == rows
    for _first_and_resumed in range(2):
        assert rows_of(path, "--jobs", "2", "-o", "out/") == rows
    assert len(list(tmp_path.glob("out/part-*"))) > 1
