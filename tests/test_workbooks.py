"""A sheet's cells come out as they went in, whatever program saved them."""

import csv
import io
import json
import shutil
import subprocess
import tempfile
from datetime import date, datetime
from pathlib import Path
from zipfile import ZipFile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from openpyxl import Workbook, load_workbook

SHOWN = [
    (0.5, "0%", "50%"),
    (42, '"CASE-"0000', "CASE-0042"),
    (123, "00000", "00123"),
    (1234.5, '#,##0.00 "EUR"', "1,234.50 EUR"),
    (5551234567, '"("000") "000"-"0000', "(555) 123-4567"),
    (7, "General", "7"),
    (2.5, "General", "2.5"),
    (45352, "dd/mm/yyyy", "2024-03-01"),
    (45352.5, "dd/mm/yyyy hh:mm", "2024-03-01 12:00:00"),
    (1.25, "[h]:mm:ss", "30:00:00"),
    (-18260, "yyyy-mm-dd", "1850-01-01"),
    ("two  spaces\nand a line", "General", "two  spaces\nand a line"),
    ("#N/A", "General", "#N/A"),
]


def convert(path, target, *flags):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", *flags, "--convert-to", target, path.name]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    return path.with_suffix(f".{target}")


@pytest.fixture(scope="module", params=["xlsx", "xls", "ods"])
def intake(request, tmp_path_factory):
    """With a header of two rows, merged cells, number formats, a stray cell and a hidden sheet."""
    book = Workbook()
    sheet = book.active
    sheet.append(["Ref", "Client", None, "text", "Value"])
    sheet.append([None, "Role", "Town"])
    for number, (value, number_format, _) in enumerate(SHOWN, 3):
        sheet.append([f"A{number}", f"tenant {number}", "Leeds", f"Request {number} is open.", value])
        sheet.cell(number, 5).number_format = number_format
    for cells in "A1:A2", "B1:C1", "D1:D2", "E1:E2", "B3:B4", "D5:D6":
        sheet.merge_cells(cells)
    sheet["IV60000"] = " "
    old = book.create_sheet("Old")
    old.append(["Ref", "text"])
    old.append(["B1", "This sheet is hidden."])
    old.sheet_state = "hidden"
    book.save(path := tmp_path_factory.mktemp("intake") / "in.xlsx")
    return path if request.param == "xlsx" else convert(path, request.param)


@pytest.fixture
def rows_of(in_process):
    def split(path, *flags):
        return list(csv.DictReader(io.StringIO(in_process("split", path, "--format", "csv", *flags).lstrip("\ufeff"))))

    return split


def save(path, *rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def test_a_cell_gives_what_it_shows(rows_of, intake):
    assert [row["Value"] for row in rows_of(intake)] == [shown for *_, shown in SHOWN]


def test_a_merged_cell_holds_for_each_of_its_rows(rows_of, intake):
    assert [(row["Ref"], row["Client Role"], row["Client Town"], row["text"]) for row in rows_of(intake)[:4]] == [
        ("A3", "tenant 3", "Leeds", "Request 3 is open."),
        ("A4", "tenant 3", "Leeds", "Request 4 is open."),
        ("A5", "tenant 5", "Leeds", "Request 5 is open."),
        ("A6", "tenant 6", "Leeds", "Request 5 is open."),
    ]


def test_a_hidden_sheet_is_left_out_and_named(rows_of, intake, caplog):
    assert "B1" not in [row["Ref"] for row in rows_of(intake)]
    assert "sheet Old: left out, as it is hidden" in caplog.text


@pytest.mark.parametrize("intake", ["xlsx"], indirect=True)
def test_a_workbook_gets_its_numbers_back(in_process, intake):
    in_process("split", intake, "-o", "out.xlsx", "--jobs", 2)
    cells = [(cell.value, cell.number_format) for cell in load_workbook("out.xlsx").active["D"][1:]]
    assert cells[:4] == [(0.5, "0%"), ("CASE-0042", "General"), ("00123", "General"), (1234.5, '#,##0.00 "EUR"')]
    in_process("split", intake, "-o", "out.parquet")
    assert pq.read_table("out.parquet")["Value"].to_pylist() == [shown for *_, shown in SHOWN]


def test_a_date_before_1900_is_written_as_text(in_process, tmp_path):
    pq.write_table(pa.table({"on": [date(1850, 1, 1), date(1950, 1, 1)], "text": ["A.", "B."]}), "in.parquet")
    in_process("split", "in.parquet", "-o", "out.xlsx")
    assert [cell.value for cell in load_workbook("out.xlsx").active["A"]] == ["on", "1850-01-01", datetime(1950, 1, 1)]


def test_an_uncalculated_formula_is_named(rows_of, tmp_path, caplog):
    assert rows_of(save(tmp_path / "a.xlsx", ["text", "sum"], ["He paid.", "=1+1"]))[0]["sum"] == ""
    assert "the formula in B2 was never calculated" in caplog.text
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as book:  # it saves 0 for a result that it was not given
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["text", "unknown", "known"])
        sheet.write_row("A2", ["He paid.", "=1+1"])
        sheet.write_formula("C2", "=1+1", None, 2)
    assert [(row["unknown"], row["known"]) for row in rows_of("b.xlsx")] == [("", "2")]
    assert "the formula in B2 was never calculated" in caplog.text


def test_a_cell_in_the_last_corner_is_one_more_row(rows_of, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["text", "He paid."])
        sheet.write("XFD9000", " ")
        sheet.write("XFD1048576", "x")
    assert [(row["text"], row["column 16384"]) for row in rows_of("in.xlsx")] == [("He paid.", ""), ("", "x")]


def test_excels_newer_errors_are_kept(rows_of, tmp_path):
    with (
        ZipFile(save(tmp_path / "a.xlsx", ["text", "sum"], ["He paid.", "#N/A"])) as old,
        ZipFile("b.xlsx", "w") as new,
    ):
        for member in old.namelist():
            new.writestr(member, old.read(member).replace(b"#N/A", b"#SPILL!"))
    assert rows_of("b.xlsx")[0]["sum"] == "#SPILL!"


def test_text_that_looks_like_a_workbooks_markup_stays_text(in_process, write_jsonl):
    in_process("split", write_jsonl("a.jsonl", [{"note": "<r>a & b</r>", "text": "He paid."}]), "-o", "out.xlsx")
    assert load_workbook("out.xlsx").active["A2"].value == "<r>a & b</r>"


@pytest.mark.parametrize(
    "content",
    [
        "Ref\tClient\t\ttext\n\tRole\tTown\t\n001\ttenant\tLeeds\tHe & she paid.\n002\ttenant\tYork\tShe left.\n",
        """<html><style>td {}</style><table><tr><th rowspan=2>Ref<th colspan=2>Client<th rowspan=2>text
        <tr><th>Role<th>Town<tr><td>001</td><td rowspan="2">tenant<td>Leeds<td>He &amp;
        <b>she</b> paid.<tr><td>002<td>York<td>She left.</table>""",
    ],
    ids=["text", "HTML"],
)
def test_an_export_that_is_only_named_as_a_workbook(rows_of, tmp_path, content):
    (tmp_path / "in.xls").write_text(content)
    assert [(row["Ref"], row["Client Role"], row["Client Town"], row["text"]) for row in rows_of("in.xls")] == [
        ("001", "tenant", "Leeds", "He & she paid."),
        ("002", "tenant", "York", "She left."),
    ]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_damaged_workbook_gets_one_line(read, suffix):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml" if suffix == "ods" else "_rels/.rels", "<a><b>")
    damaged = b"\xd0\xcf\x11\xe0" + bytes(600) if suffix == "xls" else data.getvalue()
    assert "damaged or encrypted workbook" in read(f"a.{suffix}", damaged, fails=True)


@pytest.mark.parametrize("separator", [";", "\t", ","])
@pytest.mark.parametrize("suffix", ["csv", "tsv"])
def test_text_is_no_formula_under_any_separator(in_process, write_jsonl, suffix, separator):
    notes = [f"See{cut}{start}1+1{cut}thanks" for cut in ";\t,\n" for start in ("=", "+", "-", "@", " =", '"=')]
    in_process("split", write_jsonl("a.jsonl", [{"note": x, "text": "A."} for x in notes]), "-o", f"out.{suffix}")
    with Path(f"out.{suffix}").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell.lstrip(' "') for row in csv.reader(file, delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_lists_and_sums_get_no_apostrophe(rows_of, write_jsonl):
    note = "He owes:\n- the rent;\n- 5,- EUR; -5"
    assert rows_of(write_jsonl("a.jsonl", [{"note": note, "text": "A."}]))[0]["note"] == note


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_workbook_that_cannot_be_written_leaves_no_text_behind(lexspan_command, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", folder := tempfile.mkdtemp(dir=tmp_path))
    lines = "".join(json.dumps({"text": f"Claim {number} fails."}) + "\n" for number in range(2000)).encode()
    error = lexspan_command("split", "-", "--format", "xlsx", "-o", "/dev/full", stdin=lines, fails=True)
    assert "No space left" in error
    assert not list(Path(folder).iterdir())
