"""The review grid's values, its order and its doubts. The contracts here are model-written."""

import csv
import io
import json
from datetime import datetime

import openpyxl
import pyarrow.parquet as pq
import pytest
import requests
from server import serving

import lexspan


def contract(start, years, notice, place):
    return f"""Supply Agreement

This Agreement is made on {start} (the "Effective Date") between Acme Pumps Limited ("Supplier") and Bolt Mills,
Inc. ("Customer").

1. Term. This Agreement begins on the Effective Date and shall continue for a period of {years} years.

2. Renewal. This Agreement shall automatically renew for successive one-year terms unless either party gives written
notice of non-renewal at least {notice} before the end of the then-current term.

3. Prices. The Supplier shall not increase its prices by more than the rate of inflation.

4. Law. This Agreement is governed by the laws of {place}.
"""


CONTRACTS = {
    "a.txt": contract("1 March 2024", "three", "six months", "Sweden"),
    "b.txt": contract("June 15, 2019", "five (5)", "90 days", "the State of New York"),
    "c.txt": contract("________ 2021", "two", "30 days", "the State of New York"),
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "contracts").mkdir()
    for name, text in CONTRACTS.items():
        (tmp_path / "contracts" / name).write_text(text, encoding="utf-8")
    return "contracts"


def rows_of(workbook):
    header, *rows = openpyxl.load_workbook(workbook).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_excel_has_real_dates_beside_their_words(in_process, folder, tmp_path):
    in_process("clauses", folder, "-o", "grid.xlsx")
    rows = rows_of(tmp_path / "grid.xlsx")
    assert [row["Expiration Date (value)"] for row in rows] == [datetime(2027, 3, 1), datetime(2024, 6, 15), None]
    assert [row["Governing Law (value)"] for row in rows] == ["Sweden", "New York", "New York"]
    assert rows[0]["Parties (value)"] == "Acme Pumps Limited\nBolt Mills, Inc."
    words, note, source = rows[0]["Expiration Date"].splitlines()
    assert words.startswith("[1] “This Agreement begins")
    assert (note, source) == ("(worked out: 3 years from 2024-03-01)", "See also “made on 1 March 2024”")


def test_csv_has_iso_dates(in_process, folder):
    rows = csv.DictReader(io.StringIO(in_process("clauses", folder, "--format", "csv").lstrip("\ufeff")))
    assert [row["Agreement Date (value)"] for row in rows] == ["2024-03-01", "2019-06-15", ""]


def test_a_kind_that_is_often_missed_says_so_and_offers_a_passage(in_process, folder, tmp_path):
    not_found = {kind.label: kind for kind in lexspan.clauses(CONTRACTS["a.txt"]).not_found}
    sure, unsure = not_found["Audit Rights"], not_found["Most Favored Nation"]
    assert sure.recall > 0.8 > unsure.recall and not sure.is_often_missed and sure.likeliest is None
    assert unsure.likeliest.text == CONTRACTS["a.txt"][unsure.likeliest.start : unsure.likeliest.end]
    in_process("clauses", folder, "-o", "grid.xlsx")
    row = rows_of(tmp_path / "grid.xlsx")[0]
    assert row["Audit Rights"] == "not found"
    assert row["Most Favored Nation"].startswith("not found, but often missed")
    assert unsure.likeliest.text[:30] in row["Most Favored Nation"]


def test_records_and_the_terminal_have_the_values(in_process, folder, tmp_path):
    rows = map(json.loads, in_process("clauses", f"{folder}/a.txt", "--format", "jsonl").splitlines())
    (span,) = next(row["spans"] for row in rows if row["label"] == "Expiration Date")
    assert (span["value"], span["value_note"]) == ("2027-03-01", "worked out: 3 years from 2024-03-01")
    assert [source["text"] for source in span["value_sources"]] == ["made on 1 March 2024"]
    in_process("clauses", f"{folder}/a.txt", "--rows", "-o", "spans.parquet")
    assert "2027-03-01" in pq.read_table(tmp_path / "spans.parquet")["value"].to_pylist()
    shown = in_process("clauses", f"{folder}/a.txt", "--format", "text")
    assert "= 2027-03-01 (worked out: 3 years from 2024-03-01)" in shown and "often missed" in shown


def test_the_report_sorts_and_filters(in_process, folder, tmp_path, page):
    def shown():
        return [name[-5] for name in page.locator(".grid tbody tr:visible th").all_inner_texts()]

    in_process("clauses", folder, "-o", "grid.html")
    page.goto((tmp_path / "grid.html").as_uri())
    for column, order in ("Expiration Date", "bac"), ("Expiration Date", "abc"), ("Notice Period", "cba"):
        page.get_by_role("button", name=column).click()
        assert shown() == list(order)
    page.get_by_label("Filter by Governing Law").fill("new york")
    assert shown() == ["c", "b"]
    page.get_by_label("Filter by Expiration Date").fill("2024")
    assert shown() == ["b"] and "1 of 3" in page.get_by_role("status").inner_text()
    for link in "see also", "likeliest passage":
        page.locator(".grid tr:visible a", has_text=link).first.click()
        assert page.locator(":target").count() == 1


def test_the_routes():
    contracts = [{"name": name, "text": text} for name, text in CONTRACTS.items()]
    with serving() as url:
        answer = requests.post(f"{url}/v1/clauses", json=contracts[0]).json()
        workbook = requests.post(f"{url}/v1/clauses/grid", json={"contracts": contracts})
        report = requests.post(f"{url}/v1/clauses/grid", json={"contracts": contracts, "format": "html"})
        marks = [{"label": "Opening", "spans": [{"start": 0, "end": 6}]}]
        corrected = requests.post(
            f"{url}/v1/clauses/grid", json={"contracts": [contracts[0] | {"corrected": marks}, contracts[1]]}
        )
        refused = requests.post(f"{url}/v1/clauses/grid", json={"contracts": []})
    values = {row["label"]: row["spans"][0]["value"] for row in answer["results"]}
    assert (values["Expiration Date"], values["Renewal Term"]) == ("2027-03-01", "1 year")
    assert answer["kinds"][0] == {"label": "Parties", "value_type": "name"}
    assert {kind["label"] for kind in answer["kinds"]} == {*values, *(kind["label"] for kind in answer["not_found"])}
    assert all(kind["is_often_missed"] == bool(kind["likeliest"]) for kind in answer["not_found"])
    row = rows_of(io.BytesIO(workbook.content))[1]
    assert (row["id"], row["Expiration Date (value)"]) == ("b.txt", datetime(2024, 6, 15))
    first, second = rows_of(io.BytesIO(corrected.content))
    assert contracts[0]["text"][:6] in first["Opening"] and second["Opening"] == "not checked"
    assert first["Parties"] == "not found" and "corrected" in first["Warnings"]
    assert "2027-03-01" in report.text and refused.status_code == 422
