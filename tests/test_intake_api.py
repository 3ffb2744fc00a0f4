"""The routes behind the intake desk."""

import csv
import io
from base64 import b64encode
from datetime import datetime

import openpyxl
import pytest
import requests
from server import MODEL, STORY, serving

SPAN = {"start": 0, "end": 4, "text": "=1+1"}
CORRECTED = {
    "results": [{"label": "Debt", "score": 0.9, "spans": [SPAN]}, {"label": "Tax", "spans": []}],
    "reasons": [{"code": "danger", "message": "danger", "spans": []}],
    "corrections": ["added Tax"],
}


@pytest.fixture(scope="module")
def url():
    with serving("--model", MODEL, "--urgent", "money") as address:
        yield address


def sorted_sheet(url, data, sorted_requests, form):
    source = {"kind": "sheet", "name": "in", "data": b64encode(data).decode(), "column": "Story"}
    body = {"sources": [source | {"requests": sorted_requests}], "format": form}
    return requests.post(f"{url}/v1/sheet/sorted", json=body)


def test_the_servers_urgent_labels_hold_for_every_request(url):
    assert requests.get(f"{url}/v1/labels").json()["urgent"] == ["money"]
    reasons = requests.post(f"{url}/v1/highlight", json={"text": STORY}).json()["reasons"]
    assert "urgent: money" in [reason["message"] for reason in reasons]
    assert requests.post(f"{url}/v1/highlight", json={"text": STORY, "label": "money"}).ok


def test_an_urgent_label_that_the_model_lacks_stops_the_start(lexspan_command):
    assert "an urgent label" in lexspan_command("serve", "--port", 0, "--model", MODEL, "--urgent", "pets", fails=True)


def test_a_workbook_keeps_its_rows_and_dates_and_its_text_stays_text(url):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ["Came", "Story"], [datetime(2024, 3, 1), "=1+1 is what I owe."], [datetime(2024, 3, 2), None]:
        book.active.append(row)
    book.active["B2"].data_type = "s"
    book.save(file)
    sheet = openpyxl.load_workbook(io.BytesIO(sorted_sheet(url, file.getvalue(), [CORRECTED], "xlsx").content)).active
    header, *rows = sheet.values
    first, second = (dict(zip(header, row, strict=True)) for row in rows)
    assert (first["Came"].day, first["Story"], sheet["B2"].data_type) == (1, "=1+1 is what I owe.", "s")
    assert (first["Areas"], first["Scores"], first["Evidence"]) == ("Debt\nTax", "0.90\n–", "Debt: “=1+1”")
    assert (first["Needs a person"], first["Reason codes"], first["Corrections"]) == ("yes", "danger", "added Tax")
    assert (second["Came"].day, second["Reason codes"]) == (2, "unclear_area")


def test_csv_runs_no_formula_and_names_a_row_that_was_not_read(url):
    answer = sorted_sheet(url, b"Ref,Story\n1,=1+1 is what I owe.\n2,He paid, late.\n", [CORRECTED], "csv")
    first, second = csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")))
    assert first["Story"] == "'=1+1 is what I owe."
    assert second["Needs a person"] == "yes" and "row 3" in second["Warnings"]


def test_results_that_do_not_fit_the_sheet_are_refused(url):
    answer = sorted_sheet(url, b"Ref,Story\n1,He paid.\n2,She left.\n", [CORRECTED], "csv")
    assert (answer.status_code, answer.json()["detail"]) == (422, "in: it has 2 texts, and not 1")
