"""Parquet in and out."""

import json
from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from batches import MODELS

NOON = datetime(2020, 1, 2, 12, 30)


def test_parquet_keeps_its_columns(in_process, tmp_path):
    given = {
        "Body": ["He paid. She left.", ""],
        "day": [date(2020, 1, 2), None],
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
            {"id": 1, "text": "x" * 9_000_000, "n": 1},
            {"id": "b", "text": "\ud800", "n": 0.5, "m": {}},
            {"id": 3, "text": ""},
        ],
    )
    in_process("split", "a.jsonl", "-o", "out.parquet")
    table = pq.read_table(tmp_path / "out.parquet").to_pydict()
    assert (table["id"], table["n"], table["m"]) == (["1", "b", "3"], [1, 0.5, None], [None, "{}", None])
    assert table["text"][1] == "\ufffd"


def test_highlights_in_workers_and_parquet(lexspan_command, write_jsonl, tmp_path):
    write_jsonl("a.jsonl", [{"text": "the rent is due"}])
    model = MODELS / "evidence-default-format-1"
    lexspan_command("highlight", "a.jsonl", "--model", model, "--label", "money", "--jobs", 2, "-o", "out.parquet")
    (row,) = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert (row["label"], [span["text"] for span in row["spans"]]) == ("money", ["the rent is due"])


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([date(2020, 1, 1), NOON], ["2020-01-01", "2020-01-02 12:30:00"]),
        ([NOON, NOON.replace(tzinfo=UTC)], ["2020-01-02 12:30:00", "2020-01-02 12:30:00+00:00"]),
        ([date(2020, 1, 1), 7], ["2020-01-01", "7"]),
        ([Decimal("0.12345678901234567891"), 0.5], ["0.12345678901234567891", "0.5"]),
        ([1, 1.5], [1, 1.5]),
        ([None, NOON], [None, NOON]),
    ],
)
def test_files_of_different_schemas_change_no_value(in_process, tmp_path, values, expected):
    for name, value in zip("ab", values, strict=True):
        pq.write_table(pa.table({"text": ["One."], "x": [value]}), tmp_path / f"{name}.parquet")
    in_process("split", "a.parquet", "b.parquet", "-o", "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet")["x"].to_pylist() == expected


@pytest.mark.parametrize("first_text", ["One.", "x" * 9_000_000], ids=["in one shard", "in two"])
def test_mixed_json_values_are_the_same_in_one_shard_or_two(in_process, write_jsonl, tmp_path, first_text):
    first = {"flag": 0.5, "number": 1, "large": 2**60 + 1, "list": [0.5], "object": {"a": 1}}
    second = {"flag": True, "number": 1.5, "large": 0.5, "list": [True], "object": {"b": "x"}}
    write_jsonl("a.jsonl", [first | {"text": first_text}, second | {"text": "Two."}])
    in_process("split", "a.jsonl", "-o", "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet", columns=list(first)).to_pydict() == {
        "flag": ["0.5", "true"],
        "number": [1, 1.5],
        "large": [str(2**60 + 1), "0.5"],
        "list": ["[0.5]", "[true]"],
        "object": [{"a": 1, "b": None}, {"a": None, "b": "x"}],
    }


def test_a_file_with_no_rows_has_no_documents(in_process, tmp_path):
    pq.write_table(pa.table({"text": pa.array([], pa.string())}), tmp_path / "a.parquet")
    assert in_process("split", "a.parquet") == ""


@pytest.mark.parametrize("group", [7, 500, 5000])
def test_row_groups_of_any_size_give_each_row_once(in_process, tmp_path, group):
    texts = [f"Clause {n} applies." + " " * 1000 for n in range(3000)]
    pq.write_table(pa.table({"text": texts}), tmp_path / "a.parquet", row_group_size=group)
    output = in_process("split", "a.parquet", "--model", MODELS / "fast-format-1", "--format", "jsonl")
    found = [(record["id"], record["text"]) for record in map(json.loads, output.splitlines())]
    assert found == [(f"a.parquet:{number}", text) for number, text in enumerate(texts, 1)]
