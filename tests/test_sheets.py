"""Spreadsheets in and out."""

import csv
import json
from datetime import date, datetime
from pathlib import Path

import pytest
import xlsxwriter
from openpyxl import Workbook, load_workbook

MODEL = Path(__file__).with_name("models") / "evidence-default-format-1"
STORY = "the fee follows article 4 the rent is due"


def save_workbook(path, rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.active["D4"].number_format = "00000"
    book.save(path)


def rows_in(path):
    if path.suffix == ".xlsx":
        return [list(row) for row in load_workbook(path).active.values]
    return list(csv.reader(path.open(encoding="utf-8-sig", newline="")))


def test_the_characters_that_excel_escapes_are_read_as_typed(in_process, tmp_path):
    """Excel and XlsxWriter store a carriage return as _x000D_."""
    text = "The rent is due.\r\nThe page ends.\fThe code is _x000D_."
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        book.add_worksheet().write_column("A1", ["text", text])
    assert json.loads(in_process("split", "in.xlsx", "--format", "jsonl"))["text"] == text


def test_a_triaged_workbook_keeps_its_own_columns(in_process, tmp_path):
    header = ["Ref", "Problem", "Seen", "Postcode", None, "Ref"]
    first = ["001", STORY, datetime(2024, 3, 1, 9, 30), 1067, True, 2.5]
    save_workbook(tmp_path / "in.xlsx", [["Problem"], [], header, first, [], ["002", None, date(2024, 3, 2)]])
    in_process("highlight", "in.xlsx", "--text-column", "problem", "--model", MODEL, "--top", 1, "-o", "out.xlsx")
    header, first, second = rows_in(tmp_path / "out.xlsx")
    assert header[:9] == [
        "Ref",
        "Problem",
        "Seen",
        "Postcode",
        "column 5",
        "Ref (column 6)",
        "Areas",
        "Scores",
        "Evidence",
    ]
    assert first[:6] == ["001", STORY, datetime(2024, 3, 1, 9, 30), "01067", True, 2.5]
    assert first[8].startswith(f"{first[6]}: “")
    assert dict(zip(header, second, strict=True))["Needs a person"] == "yes"
    assert second[:3] == ["002", None, datetime(2024, 3, 2)]


@pytest.mark.parametrize(
    "data",
    [
        'id,Text\n007,"Él paid, late.\nShe left."\n'.encode(),
        'sep=;\r\nWeek 12;\r\n\r\nid;TEXT;\r\n007;"Él paid, late.\nShe left.";\r\n;;\r\n'.encode("cp1252"),
        'id\ttext \n007\t"Él paid, late.\nShe left."\nid\ttext \n'.encode("utf-16"),
        'id, text\n007, "Él paid, late.\nShe left."\n'.encode(),
    ],
    ids=["comma", "semicolon", "tab", "spaced"],
)
def test_a_csv_as_people_save_it(in_process, tmp_path, data):
    (tmp_path / "in.csv").write_bytes(data)
    in_process("split", "in.csv", "-o", "out.csv")
    rows = rows_in(tmp_path / "out.csv")
    assert rows[0][4:] == (["Warnings"] if "É".encode("cp1252") + b"l" in data else [])  # of the guessed encoding
    assert [row[:4] for row in rows] == [
        ["id", "start", "end", "text"],
        ["007", "0", "14", "Él paid, late."],
        ["007", "15", "24", "She left."],
    ]


def test_one_column_keeps_its_commas(read):
    assert read("a.csv", b"text\nHe paid, late.\n")["text"] == "He paid, late."


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Ref;Problem\n1;x", "no column 'text' among ['Ref', 'Problem']"),
        (b'id,text\n1,"He paid.\n2,She left.', "row 2: a quotation mark"),
        (b"id,text\n1,He paid, late.", "row 2: it has more cells"),
        (b"text,text\na,b", "two columns"),
        (b"id,text\n,\n", "no rows"),
    ],
)
def test_a_sheet_that_would_be_misread_is_refused(read, data, cause):
    assert cause in read("a.csv", data, fails=True)


def test_text_never_becomes_a_formula(in_process, tmp_path, write_jsonl):
    write_jsonl("a.jsonl", [{"=id": "-5", "link": "{=A1}", "tags": ["a"], "text": "=1+1"}])
    in_process("split", "a.jsonl", "-o", "out.xlsx")
    in_process("split", "a.jsonl", "-o", "out.csv")
    sheet = load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in sheet[2] if cell.data_type == "s"] == ["-5", "{=A1}", '["a"]', "=1+1"]
    assert [(row[0], row[-1]) for row in rows_in(tmp_path / "out.csv")] == [("'=id", "text"), ("-5", "'=1+1")]


def test_a_text_too_long_for_a_cell_is_named(in_process, write_jsonl):
    write_jsonl("a.jsonl", [{"text": "x" * 40_000}])
    assert "write CSV" in in_process("split", "a.jsonl", "-o", "out.xlsx", fails=True)


@pytest.mark.parametrize("flags", [["-o", "out.ods"], ["-o", "out.xlsx", "--format", "jsonl"]])
def test_a_suffix_that_cannot_be_written_is_refused(in_process, write_jsonl, flags):
    write_jsonl("a.jsonl", [{"text": "He paid."}])
    assert "cannot be written as" in in_process("split", "a.jsonl", *flags, fails=True)


def test_each_row_has_an_id(in_process, tmp_path):
    (tmp_path / "in.csv").write_text("Ref,text\n001,He paid.\n,She left.\n")
    assert [json.loads(x)["id"] for x in in_process("split", "in.csv", "--format", "jsonl").splitlines()] == [
        "001",
        "in.csv:3",
    ]
    assert "<h2>001</h2>" in in_process("split", "in.csv", "--format", "html")


def save_sheets(path, sheets):
    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)


def test_sheets_share_the_texts_column_and_keep_their_errors(in_process, tmp_path):
    january = [["Ref", "Problem", "Sum"], [1, STORY, "#DIV/0!"]]
    february = [["Ref", "problem ", "Sum"], [2, STORY, 5], ["#N/A", None, "#REF!"]]
    save_sheets(tmp_path / "in.xlsx", {"Jan": january, "Notes": [["Ref"], ["The case's number"]], "Feb": february})
    in_process("highlight", "in.xlsx", "--text-column", "Problem", "--model", MODEL, "-o", "out.csv")
    assert [row[:3] for row in rows_in(tmp_path / "out.csv")] == [
        ["Ref", "Problem", "Sum"],
        ["1", STORY, "#DIV/0!"],
        ["2", STORY, "5"],
        ["#N/A", "", "#REF!"],
    ]


def test_a_sheet_of_requests_without_the_column_is_a_failure(in_process, tmp_path, caplog):
    save_sheets(tmp_path / "in.xlsx", {"Jan": [["Ref", "text"], [1, STORY]], "Feb": [["Ref", "Story"], [2, STORY]]})
    assert "documents done: 1; failures" in in_process("split", "in.xlsx", fails=True)
    assert "sheet Feb: it is like the others, but has no column 'text'" in caplog.text


def test_a_table_that_is_read_as_one_text_gets_a_warning(read):
    table, prose = "Ref\tProblem\n1\tHe paid.\n".encode("utf-16"), b"Problem\n\nHe paid, late."
    assert "name it .csv or .tsv" in read("a.txt", table, "--text-column", "Problem")["warnings"][0]
    assert "warnings" not in read("a.txt", prose, "--text-column", "Problem")


def test_a_folder_says_how_to_read_its_spreadsheets(in_process, tmp_path):
    (tmp_path / "in.csv").write_text("Ref,Problem\n1,He paid.\n")
    assert "--text-column" in in_process("split", ".", fails=True)


def test_a_units_parent_goes_by_its_citation(in_process, tmp_path):
    (tmp_path / "a.txt").write_text("1. Rent\n\n1.1 It is due.\n\n2. Rules\n\n2.1 No dogs.\n\n2.2 No music.\n")
    in_process("outline", "a.txt", "-o", "out.csv")
    header, *rows = rows_in(tmp_path / "out.csv")
    assert [row[header.index("parent")] for row in rows] == ["", "1", "", "2", "2"]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("He paid, but late.\nShe left, and he stayed.\n", ["He paid, but late.", "She left, and he stayed."]),
        ("A1;He paid too late.\nA2;No.\n", ["He paid too late.", "No."]),
        ("```csv\nid,text\n1,He paid.\n```\n", ["He paid."]),
        ('id\ttext\n1\t"Pay" he said.\n2\t"Go\n3\taway"\n', ['"Pay" he said.', '"Go', 'away"']),
        ('id\ttext\n1\t"""Pay"" he said."\n', ['"Pay" he said.']),
        ("id,Request,\n,text,day\n1,He paid.,Monday\n", ["He paid."]),
    ],
    ids=["no header", "no header, with ids", "fence", "bare quotes", "escaped quotes", "title in the second row"],
)
def test_each_text_and_nothing_else_is_a_row(in_process, tmp_path, content, texts):
    (tmp_path / "in.csv").write_text(content)
    records = map(json.loads, in_process("split", "in.csv", "--format", "jsonl").splitlines())
    assert [record["text"] for record in records] == texts


def test_a_header_is_not_taken_for_a_request(read):
    form = b"Timestamp,Please tell us what has happened.\n2024-03-01,He paid too late.\n"
    assert "no column 'text' among ['Timestamp', " in read("a.csv", form, fails=True)


@pytest.mark.parametrize(
    ("first", "flags"),
    [
        ("Can my landlord keep the bond?", []),
        ("he hit me", []),
        ("Help!", []),
        ("eviction", ["--text-column", "column 1"]),
    ],
)
def test_a_single_column_keeps_its_first_request(in_process, tmp_path, first, flags):
    texts = [first, "I was dismissed on Friday.", "My visa ran out."]
    (tmp_path / "in.csv").write_text("\n".join(texts))
    records = map(json.loads, in_process("split", "in.csv", "--format", "jsonl", *flags).splitlines())
    assert [record[flags[-1] if flags else "text"] for record in records] == texts
