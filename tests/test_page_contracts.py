"""Contract review, in a browser."""

import io
from datetime import datetime

import openpyxl
import pytest
from playwright.sync_api import expect
from workbench import accessibility_faults, button, drop, start_correcting, task

pytest_plugins = ["page_fixtures"]

CONTRACT = """This Agreement is made on 1 March 2024 (the "Effective Date") between Acme Limited and Bolt, Inc.

1. Term. This Agreement begins on the Effective Date and shall continue for {years} years.

2. Assignment. Neither party may assign this Agreement without the other's prior written consent. 😀

3. Law. This Agreement is governed by the laws of {law}."""
SHORT, LONG = (CONTRACT.format(years=n, law=law).encode() for n, law in [("three (3)", "Sweden"), ("ten (10)", "Ohio")])


@pytest.fixture
def review(opened):
    task(opened, "Review contracts")
    return opened


def wait_for(page, words):
    expect(page.get_by_role("status").filter(has_text=words)).to_be_visible()


def cell(page, contract, kind):
    column = page.locator("#grid thead th").all_text_contents().index(kind)
    row = page.locator("#grid tbody tr").filter(has=page.get_by_text(contract, exact=True))
    return row.locator("> *").nth(column)


def workbook_rows(page):
    with page.expect_download() as started:
        button(page, "Download Excel").click()
    header, *rows = openpyxl.load_workbook(io.BytesIO(started.value.path().read_bytes())).active.values
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def test_real_contracts_from_their_files_to_the_workbook(review, shared):
    paths = [shared / "data/evidence/cuad_whole/train_pdfs" / name for name in ("0.pdf", "4.pdf")]
    paths.append(shared / "data/documents/en_commonpaper_csa.docx")
    assert accessibility_faults(review) == []
    with review.expect_file_chooser() as chooser:
        button(review, "Choose files").click()
    chooser.value.set_files(paths)
    wait_for(review, "3 contracts checked.")
    expect(review.locator("#found-nowhere")).to_contain_text("Source Code Escrow")
    assert accessibility_faults(review) == []

    law = cell(review, "4.pdf", "Governing Law")
    value = law.locator("b").inner_text()
    expect(law).to_contain_text("page")
    law.get_by_role("button").click()
    expect(review.locator("#paper mark", has_text=value).filter(has_text="law").first).to_be_in_viewport()
    review.locator("#not-found summary").click()
    expect(review.locator("#not-found")).to_contain_text("Source Code Escrow")
    assert accessibility_faults(review) == []
    review.get_by_role("link", name="All contracts").click()
    expect(law.get_by_role("button")).to_be_focused()

    rows = workbook_rows(review)
    assert list(rows) == [path.name for path in paths]
    assert rows["4.pdf"]["Governing Law (value)"] == value
    assert rows["4.pdf"]["Source Code Escrow"].startswith("not found")


def test_the_grid_sorts_by_value_and_names_what_it_did_not_check(review):
    recipe = b"Beat two eggs with the sugar. Fold in the flour, and bake for an hour."
    drop(review, {"cake.txt": recipe, "=long.txt": LONG, "bad.pdf": b"%PDF-1.4", "short.txt": SHORT})
    wait_for(review, "2 contracts checked, 2 not checked.")
    expect(cell(review, "short.txt", "Expiration Date")).to_contain_text("1 Mar 2027")
    expect(cell(review, "short.txt", "Expiration Date")).to_contain_text("3 years from 1 Mar 2024")
    expect(cell(review, "bad.pdf", "Parties")).to_contain_text("damaged PDF")
    expect(cell(review, "cake.txt", "Parties")).to_contain_text("does not read as an English contract")
    for first in ["short.txt", "=long.txt"], ["=long.txt", "short.txt"]:
        button(review, "Expiration Date").click()
        expect(review.locator("#grid .opener")).to_have_text([*first, "cake.txt", "bad.pdf"])
    rows = workbook_rows(review)
    assert rows["=long.txt"]["Expiration Date (value)"] == datetime(2034, 3, 1)
    assert rows["bad.pdf"]["Parties"] == "not checked" and "damaged PDF" in rows["bad.pdf"]["Warnings"]


def test_the_grid_and_its_workbook_follow_a_correction(review):
    drop(review, {"a.txt": SHORT})
    wait_for(review, "1 contract checked.")
    button(review, "a.txt").click()
    start_correcting(review)
    button(review, "Remove Anti-Assignment").click()
    review.get_by_role("link", name="All contracts").click()
    expect(review.locator("#found-nowhere")).to_contain_text("Anti-Assignment")
    row = workbook_rows(review)["a.txt"]
    assert (row["Anti-Assignment"], row["Governing Law (value)"]) == ("not found", "Sweden")


def test_the_grid_fits_a_phone_and_two_files_of_one_name_stay_apart(review):
    review.set_viewport_size({"width": 360, "height": 700})
    for data in SHORT, LONG:
        drop(review, {"a.txt": data})
    wait_for(review, "2 contracts checked.")
    assert review.evaluate("document.documentElement.scrollWidth") <= 360
    assert [row["Governing Law (value)"] for row in workbook_rows(review).values()] == ["Sweden", "Ohio"]
