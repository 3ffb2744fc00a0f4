"""Many documents: Parquet, workers, resuming, and documents that fail."""

import datetime
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

LEXSPAN = [sys.executable, "-m", "lexspan"]
CHUNK = [*LEXSPAN, "chunk", "--max-size", "80"]
MODELS = Path(__file__).with_name("models")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """The arguments of a job of about 30 shards, and what one process makes of them."""
    path = tmp_path_factory.mktemp("corpus") / "in.jsonl"
    path.write_text(
        "".join(json.dumps({"text": f"The fee is {n}. The rent is due. " * 30}) + "\n" for n in range(3000))
    )
    command = [*CHUNK, path, "--model", MODELS / "fast-format-1", "--format", "jsonl"]
    return command, subprocess.check_output(command)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def parts_in(folder):
    return {path: path.stat().st_mtime_ns for path in sorted(folder.glob("part-*"))}


def test_jobs_give_the_same_output(corpus):
    command, expected = corpus
    assert len({json.loads(line)["id"] for line in expected.splitlines()}) == 3000
    assert subprocess.check_output([*command, "--jobs", "2"]) == expected


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_killed_run_resumes(corpus, tmp_path, jobs):
    command, output = [*corpus[0], "--jobs", jobs, "-o", tmp_path / "out.jsonl"], tmp_path / "out.jsonl"
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        wait_for(lambda: len(parts_in(tmp_path / ".out.jsonl.shards")) > 3)
        process.kill()
        process.stderr.read()  # ends only when its workers have ended too
    assert not output.exists()
    assert b"going on from the finished shards" in subprocess.run(command, capture_output=True, check=True).stderr
    assert output.read_bytes() == corpus[1]
    assert list(tmp_path.iterdir()) == [output]


@pytest.fixture
def cluster(tmp_path):
    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        process = stack.enter_context(subprocess.Popen([*command, "--dashboard-address", "127.0.0.1:0"]))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        start("scheduler", "--port", "0", "--scheduler-file", file := tmp_path / "scheduler.json")
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        from distributed import Client

        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers


def test_on_dask_a_killed_worker_or_command_loses_nothing(corpus, cluster, tmp_path):
    address, workers = cluster
    folder = tmp_path / "out"
    command = [*corpus[0], "--scheduler", address, "-o", f"{folder}/"]
    with subprocess.Popen(command) as process:
        wait_for(lambda: len(parts_in(folder)) > 2)
        process.kill()
    first = next(iter(parts_in(folder).items()))
    with subprocess.Popen(command) as process:
        so_far = len(parts_in(folder))
        wait_for(lambda: len(parts_in(folder)) > so_far + 6)
        os.kill(workers[0].pid, signal.SIGKILL)
        at_the_kill = len(parts_in(folder))
    assert process.returncode == 0
    assert at_the_kill < len(parts_in(folder))
    assert first in parts_in(folder).items()
    assert b"".join(path.read_bytes() for path in parts_in(folder)) == corpus[1]


def test_a_changed_input_or_setting_is_not_resumed(in_process, write_jsonl, tmp_path):
    def spans(*flags):
        in_process("split", "a.jsonl", "-o", "out/", *flags)
        (part,) = parts_in(tmp_path / "out")
        return len(json.loads(part.read_bytes())["spans"])

    write_jsonl("a.jsonl", [{"text": "He paid."}])
    assert spans() == 1
    write_jsonl("a.jsonl", [{"text": "He paid. She left."}])
    assert (spans(), spans("--abbreviation", "paid.")) == (2, 1)
    (tmp_path / "out/notes.txt").touch()
    assert "files that lexspan did not write" in in_process("split", "a.jsonl", "-o", "out/", fails=True)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_bad_documents_are_listed_and_the_rest_go_on(tmp_path, jobs):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "in/b.jsonl").write_text(
        f'{{"text": "One."}}\n{{\n{{"text": "{"x" * 3_000_000}"}}\n{{}}\n{{"text": "Two."}}'
    )
    command = [*LEXSPAN, "split", "in", "-o", "out/", "--jobs", jobs, "--max-line-length", "1"]
    for _ in "first", "resumed":
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 3
        for cause in (
            "a.pdf: damaged",
            "b.jsonl:2: broken",
            "b.jsonl:3: the line has more than 1 MB",
            "b.jsonl:4: needs",
        ):
            assert cause in done.stderr
    (part,) = parts_in(tmp_path / "out")
    assert [json.loads(line)["id"] for line in part.read_text().splitlines()] == ["b.jsonl:1", "b.jsonl:5"]


def test_parquet_keeps_its_columns(in_process, tmp_path):
    given = {
        "Body": ["He paid. She left.", ""],
        "day": [datetime.date(2020, 1, 2), None],
        "n": pa.array([1, 2], pa.int8()),
    }
    pq.write_table(pa.table(given), tmp_path / "a.parquet")
    assert "--text-column" in in_process("split", "a.parquet", fails=True)
    in_process("split", "a.parquet", "--text-column", "body", "-o", "out.parquet")
    table = pq.read_table(tmp_path / "out.parquet")
    assert table.select(list(given)) == pa.table(given)
    assert [[span["end"] for span in spans] for spans in table["spans"].to_pylist()] == [[8, 18], []]
    first = in_process("split", "a.parquet", "--text-column", "Body", "--format", "jsonl").splitlines()[0]
    assert json.loads(first)["day"] == "2020-01-02"


def test_json_of_any_shape_goes_into_parquet(in_process, write_jsonl, tmp_path):
    """The first line fills a shard, so the types differ within one and between two."""
    write_jsonl(
        "a.jsonl",
        [
            {"id": 1, "text": "x" * 5_000_000, "n": 1},
            {"id": "b", "text": "\ud800", "n": 0.5, "m": {}},
            {"id": 3, "text": ""},
        ],
    )
    in_process("split", "a.jsonl", "-o", "out.parquet")
    table = pq.read_table(tmp_path / "out.parquet").to_pydict()
    assert (table["id"], table["n"], table["m"]) == (["1", "b", "3"], ["1", "0.5", None], [None, "{}", None])
    assert table["text"][1] == "\ufffd"


def test_highlights_in_workers_and_parquet(lexspan_command, write_jsonl, tmp_path):
    write_jsonl("a.jsonl", [{"text": "the rent is due"}])
    model = MODELS / "evidence-default-format-1"
    lexspan_command("highlight", "a.jsonl", "--model", model, "--label", "money", "--jobs", 2, "-o", "out.parquet")
    (row,) = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert (row["label"], [span["text"] for span in row["spans"]]) == ("money", ["the rent is due"])
