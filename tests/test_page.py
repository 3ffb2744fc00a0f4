"""The page of lexspan serve, in Chromium: opening texts, and reading and downloading what is found in them."""

import io
import json
import re

import pytest
from files import docx, paragraph
from openpyxl import Workbook
from pdfs import column, pdf
from playwright.sync_api import expect
from workbench import button, corrections, download, drop, enter, marked, press, start_correcting, view

pytest_plugins = ["page_fixtures"]

SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(1)>"


def test_it_opens_on_the_tasks_and_works_by_keyboard_alone(page, served):
    page.goto(served)
    expect(page.locator(".card h3")).to_have_text(["Read a document", "Review contracts", "Sort requests"])
    press(page, "Tab", "Tab", "Enter")
    expect(page.get_by_role("link", name="Read a document")).to_have_attribute("aria-current", "page")
    page.get_by_label("Or paste a text").focus()
    page.keyboard.insert_text(f"He wrote {SCRIPT} to us. She left.")
    press(page, "Control+Enter")
    expect(page.get_by_role("region", name="Text")).to_be_focused()
    page.get_by_role("radio", name="Text").press("ArrowRight")
    expect(page.locator(".sentence")).to_have_text([f"He wrote {SCRIPT} to us.", "She left."])
    press(page, "ArrowRight")
    expect(page.locator(".chunk")).to_have_count(1)


def test_chunks_show_their_citation_context_and_overlap(opened):
    button(opened, "A contract").click()
    view(opened, "Chunks")
    opened.get_by_label("Most characters").fill("80")
    last_item = opened.locator(".chunk", has_text="unlawful purpose")
    expect(last_item.locator("cite")).to_have_text("2.2(b)")
    expect(last_item.locator(".context")).to_contain_text("The landlord may end the lease if:")
    button(opened, "New text").click()
    opened.get_by_label("Or paste a text").fill(
        "😞 He paid the rent on the first day. She left. They came back to the flat in May."
    )
    button(opened, "Read this text").click()
    opened.get_by_label("Sentences to repeat").fill("1")
    expect(opened.locator(".again")).to_have_text(["She left."])


def test_a_highlight_shows_its_citation_and_page(opened):
    drop(opened, {"a.pdf": pdf(column("Article 1||The lease stands."), column("Article 2||The rent is due."))})
    view(opened, "Evidence")
    opened.get_by_label("Look for").select_option("money")
    expect(opened.locator(".quotation", has_text="the rent is due").locator("cite")).to_have_text("Article 2, page 2")


def test_a_request_that_needs_a_person_says_so_on_the_page_and_in_its_downloads(opened):
    enter(opened, "the lease stands .", "Evidence")
    expect(opened.locator("#notices p")).to_contain_text(["Unclear area", "can miss danger"])
    assert json.loads(download(opened, "JSON"))["needs_person"] is True
    assert "Unclear area" in download(opened, "report")
    button(opened, "New text").click()
    enter(opened, "the rent is due .", "Evidence")
    expect(opened.locator("#notices p")).to_have_text([re.compile("can miss danger")])
    button(opened, "New text").click()
    enter(opened, "the rent is due . My husband choked me last night.", "Evidence")
    expect(opened.locator("#notices .grave").first).to_have_text(re.compile("Danger.*“.*choked"))


def test_a_contracts_clauses_and_a_text_that_is_none(opened):
    button(opened, "A contract").click()
    view(opened, "Clauses")
    clause = opened.locator(".finding", has_text=re.compile("governing law", re.IGNORECASE))
    expect(clause.locator("cite")).to_have_text("5")
    expect(clause.locator(".value")).to_contain_text("England")
    start_correcting(opened)
    clause.locator(".quotation").click()
    button(opened, "Remove mark").click()
    button(opened, "Confirm").click()
    kept = str(marked(*corrections(opened, "Ada")))
    assert "insurance" in kept and "England" not in kept
    button(opened, "New text").click()
    enter(opened, "Es regnete den ganzen Tag, und wir blieben zu Hause. " * 20, "Clauses")
    expect(opened.locator("#notices")).to_contain_text("not checked")


@pytest.mark.parametrize(
    ("suffix", "data"), [(".docx", docx(paragraph("He paid."))), (".html", b"<p>He <b>paid</b>.")], ids=range(2)
)
def test_a_dropped_file(opened, suffix, data):
    drop(opened, {SCRIPT + suffix: data})
    expect(opened.locator(".words")).to_have_text(["He paid."])
    expect(opened.get_by_label("Open texts")).to_have_text(SCRIPT + suffix)
    button(opened, "Close").click()
    expect(opened.locator(".words")).to_have_count(0)


def test_a_workbooks_column_is_chosen_and_its_warning_is_in_every_download(opened):
    book, data = Workbook(), io.BytesIO()
    for row in ["Intake"], ["Ref", "Note", "Story"], ["r1", "a long note about it", "He paid."], ["r2", "none", ""]:
        book.active.append(row)
    book.save(data)
    with opened.expect_file_chooser() as chooser:
        button(opened, "Choose files").click()
    chooser.value.set_files({"name": "intake.xlsx", "mimeType": "application/zip", "buffer": data.getvalue()})
    opened.get_by_role("radio", name="Story").check()
    button(opened, "Open").click()
    start_correcting(opened)
    expect(opened.locator(".sentence")).to_have_text(["He paid."])
    warning = "intake.xlsx: sheet Sheet: row 4: left out, as it has no text"
    expect(opened.locator("#notices")).to_contain_text(warning)
    button(opened, "Confirm").click()
    assert warning in download(opened, "report")
    assert json.loads(download(opened, "JSON"))["warnings"] == corrections(opened)[0]["warnings"] == [warning]


def test_the_report_holds_the_text_as_text(opened, tmp_path):
    enter(opened, f"He wrote {SCRIPT} to us. She left.", "Sentences")
    (tmp_path / "report.html").write_text(download(opened, "report"), encoding="utf-8")
    opened.goto((tmp_path / "report.html").as_uri())
    expect(opened.locator(".sentence")).to_have_text([f"He wrote {SCRIPT} to us.", "She left."])
    expect(opened.locator(".words")).to_have_css("white-space", "pre-wrap")


def test_errors_come_in_words(opened):
    drop(opened, {f"{SCRIPT}.pdf": b"%PDF-1.4"})
    expect(opened.get_by_role("alert")).to_contain_text(f"{SCRIPT}.pdf: damaged PDF")


def test_it_fits_a_phone(opened):
    opened.set_viewport_size({"width": 320, "height": 600})
    enter(opened, f"Article 1\n\nthe rent is due . {'x' * 500}", "Chunks")
    assert opened.evaluate("document.documentElement.scrollWidth") <= 320
    view(opened, "Evidence")
    start_correcting(opened)
    opened.locator(".quotation").first.click()
    expect(button(opened, "Remove mark")).to_be_in_viewport()
    assert opened.evaluate("document.documentElement.scrollWidth") <= 320
