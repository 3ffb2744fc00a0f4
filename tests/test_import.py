"""lexspan annotations import, on exports written as each tool writes them."""

import csv
import io
import json
import zipfile

import pytest

from lexspan.cli.main import main

TEXT = "🙂 My landlord kept the bond.\nMy boss has not paid me."
BOND, PAY = "kept the bond", "not paid me"
EXPECTED = {("ann", "Housing", BOND), ("ben", "Work", PAY)}
HEADER = ["Sample_Text", "Type", "Area_of_Law", "User_ID", "Tagged_Text", "Tagged_Text_Start"]
ROWS = [[TEXT, "highlight", label, name, marked, TEXT.index(marked)] for name, label, marked in sorted(EXPECTED)]


def edges(marked, text=TEXT, shift=0):
    return text.index(marked) + shift, text.index(marked) + len(marked) + shift


@pytest.fixture
def imported(in_process, capfd, caplog):
    """The texts that the command writes, each with its marks as (annotator, label, marked text)."""

    def run(*arguments):
        caplog.clear()
        assert main(["annotations", "import", *map(str, arguments)]) == (3 if "refused:" in caplog.text else 0)
        documents = list(map(json.loads, capfd.readouterr().out.splitlines()))
        for document in documents:
            document["marks"] = {
                (entry["annotator"], entry["label"], document["text"][span["start"] : span["end"]])
                for entry in document["annotations"]
                for span in entry["spans"]
            }
        return documents

    return run


def result(label, marked, start, end):
    return {"type": "labels", "value": {"start": start, "end": end, "text": marked, "labels": [label]}}


def write_task(folder, annotations, text=TEXT):
    (folder / "a.json").write_text(json.dumps([{"id": 1, "data": {"story": text}, "annotations": annotations}]))
    return "a.json"


def test_label_studio(imported, tmp_path, caplog):
    rating = {"type": "rating", "value": {"rating": 3}}
    annotations = [
        {"completed_by": {"id": 1, "email": "ann"}, "result": [result("Housing", BOND, *edges(BOND)), rating]},
        {"completed_by": 2, "result": [result("Work", PAY, *edges(PAY))]},
        {"completed_by": 3, "result": [result("Work", PAY, *edges(PAY))], "was_cancelled": True},
        {"completed_by": 4, "result": []},
    ]
    (document,) = imported(write_task(tmp_path, annotations))
    assert document["marks"] == {("ann", "Housing", BOND), ("2", "Work", PAY)}
    assert document["annotators"] == ["ann", "2", "4"]
    assert "2 spans read, 0 mended, 0 refused; left out: 1 × result that is not" in caplog.text
    assert "1 × cancelled annotation" in caplog.text


@pytest.mark.parametrize(
    ("text", "shift"),
    [(TEXT, 1), (TEXT[2:], 1), (TEXT[2:].replace("\n", "\r\n"), -1), (TEXT, 2)],
    ids=["UTF-16", "CRLF that became LF", "CRLF counted as one", "both"],
)
def test_drift_is_mended_by_the_stored_text(imported, tmp_path, caplog, text, shift):
    annotation = {"completed_by": 1, "result": [result("Work", PAY, *edges(PAY, text, shift))]}
    (document,) = imported(write_task(tmp_path, [annotation], text))
    assert document["marks"] == {("1", "Work", PAY)}
    assert "1 spans read, 1 mended, 0 refused" in caplog.text


@pytest.mark.parametrize(
    ("span", "cause"),
    [
        (result("Work", PAY, 5, 16), "it stores 'not paid me', but the text there is"),
        (result("Work", PAY, 500, 511), "its offsets are outside the text"),
        (result("Work", PAY, "x", 5), "not whole numbers"),
        (result("", PAY, *edges(PAY)), "it has no label"),
    ],
)
def test_a_span_that_cannot_be_placed_is_reported(imported, tmp_path, caplog, span, cause):
    (document,) = imported(write_task(tmp_path, [{"result": [result("Housing", BOND, *edges(BOND)), span]}]))
    assert document["marks"] == {("a", "Housing", BOND)}
    assert caplog.messages[0].startswith("a.json: item 1: annotation 1: result 2: refused: ")
    assert cause in caplog.messages[0]
    assert "2 spans read, 0 mended, 1 refused" in caplog.messages[1]


def test_old_doccano(imported, write_jsonl):
    spans = [
        dict(zip(["start_offset", "end_offset"], edges(marked, shift=1), strict=True), user=name, label=label)
        for name, label, marked in EXPECTED
    ]
    assert imported(write_jsonl("a.jsonl", [{"text": TEXT, "annotations": spans}]))[0]["marks"] == EXPECTED


@pytest.mark.parametrize(("shift", "options"), [(1, []), (0, ["--offsets", "graphemes"])])
def test_current_doccano_lists_texts_that_nobody_saw(imported, tmp_path, shift, options):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, label, marked in EXPECTED:
            lines = [{"text": TEXT, "label": [[*edges(marked, shift=shift), label]]}, {"text": "Hello", "label": []}]
            archive.writestr(f"{name}.jsonl", "\n".join(map(json.dumps, lines)))
    marked, unseen = imported("a.zip", *options)
    assert (marked["marks"], unseen["annotators"]) == (EXPECTED, [])


def test_prodigy(imported, write_jsonl, caplog):
    def answer(label, marked, **fields):
        start, end = edges(marked)
        return {"text": TEXT, "spans": [{"start": start, "end": end, "label": label}], "answer": "accept", **fields}

    answers = [
        answer("Housing", BOND, _annotator_id="ann"),
        answer("Work", PAY, _session_id="ben"),
        answer("Work", BOND, _session_id="cat", answer="reject"),
    ]
    assert imported(write_jsonl("a.jsonl", answers))[0]["marks"] == EXPECTED
    assert "left out: 1 × rejected answer" in caplog.text


def test_brat(imported, tmp_path):
    lines = {
        "ann": "T1\tHousing {} {}\tkept the bond\nA1\tSure T1\n".format(*edges(BOND)),
        "ben": "T1\tWork {} {};{} {}\tboss paid\n".format(*edges("boss"), *edges("paid")),
    }
    for name, line in lines.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "r1.txt").write_text(TEXT, encoding="utf-8")
        (tmp_path / name / "r1.ann").write_text(line)
    (document,) = imported(tmp_path)
    assert document["id"] == "r1"
    assert document["marks"] == {("ann", "Housing", BOND), ("ben", "Work", "boss"), ("ben", "Work", "paid")}


def delimited(rows, separator=",", encoding="utf-8"):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


UNTIDY = [["Highlights, March"], [], [name.upper() for name in HEADER], ROWS[0], [""] * 6, ROWS[1]]
TABLES = {
    "clean": delimited([HEADER, *ROWS]),
    "semicolons and a BOM": delimited([HEADER, *ROWS], ";", "utf-8-sig"),
    "tabs in UTF-16": delimited([HEADER, *ROWS], "\t", "utf-16"),
    "a title, capitals and empty rows": delimited(UNTIDY),
    "line ends changed inside the cells": delimited([HEADER, *ROWS]).replace(b".\n", b".\r\n"),
}


@pytest.mark.parametrize("table", TABLES)
def test_a_table_as_spreadsheets_save_it(imported, tmp_path, table):
    (tmp_path / "a.csv").write_bytes(TABLES[table])
    assert [document["marks"] for document in imported("a.csv")] == [EXPECTED]


def test_excel_and_parquet(imported, tmp_path):
    import openpyxl
    import pandas

    book = openpyxl.Workbook()
    for row in UNTIDY:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    pandas.DataFrame(ROWS, columns=HEADER).to_parquet(tmp_path / "a.parquet")
    (tmp_path / "a.csv").write_bytes(TABLES["clean"])
    assert imported("a.xlsx") == imported("a.parquet") == imported("a.csv")


def test_a_tables_rows_are_accounted_for(imported, tmp_path, caplog):
    rows = [[TEXT, "comment", "", "cat", "", ""], [TEXT, "highlight", "Work", "ben", "not paid us", 3]]
    (tmp_path / "a.csv").write_bytes(delimited([HEADER, *ROWS, *rows]))
    assert imported("a.csv")[0]["marks"] == EXPECTED
    assert caplog.messages[0].startswith("a.csv: row 5: refused")
    assert "3 spans read, 0 mended, 1 refused; left out: 1 × row that is not a highlight" in caplog.text


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", delimited([HEADER[1:]]), "no header row with the columns text; name yours with --column"),
        ("a.csv", delimited([HEADER, [TEXT, "highlight", "Work", "", PAY, 1]]), "row 2: its User_ID is empty"),
        ("a.xlsx", b"PK\3\4 cut", "damaged zip"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "damaged or encrypted workbook"),
        ("a.parquet", b"PAR1", "damaged Parquet"),
        ("a.json", b'[{"data":\n', "a.json:2: broken JSON"),
        ("a.json", b'{"name": 1}', "not an export of"),
        ("a.ann", b"", "a.txt, is not beside it"),
    ],
)
def test_bad_input_writes_nothing(in_process, tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    assert message in in_process("annotations", "import", name, "-o", "out.jsonl", fails=True)
    assert not (tmp_path / "out.jsonl").exists()


@pytest.mark.parametrize("tool", ["brat", "doccano", "label_studio", "multilegalsbd", "prodigy"])
def test_the_real_exports(imported, shared, caplog, tool):
    assert any(document["marks"] for document in imported(shared / "data/exports" / tool))
    assert all(" 0 refused" in line for line in caplog.messages if "spans read" in line)
