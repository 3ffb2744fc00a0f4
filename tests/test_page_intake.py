"""The intake desk, in a browser."""

import csv
import gzip
import io
import json
from email.message import EmailMessage
from itertools import islice

import openpyxl
import pytest
from playwright.sync_api import expect
from server import MODEL, STORY, serving
from workbench import accessibility_faults, button, download, drop, enter, held, press, task

THREAT = "My ex-husband came to my flat last night and said that he will kill me. I am terrified of him."
HEARING = "My landlord is evicting me. The court hearing is tomorrow morning and I have no lawyer and nowhere to go."
WAGES = "My employer has not paid my wages for the overtime that I worked last spring."
HOURS = "What are your opening hours?"
ORDER = ["danger", "possible_danger", "deadline", "not_checked", "urgent_label", "unclear_area", ""]


@pytest.fixture(scope="module")
def bundled(default_encoders):
    with serving() as address:
        yield address


@pytest.fixture
def desk(page, bundled):
    page.goto(bundled)
    task(page, "Sort requests")
    return page


def sheet(*rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode()


def mail(subject, body):
    message = EmailMessage()
    message["From"], message["Subject"] = "client@example.org", subject
    message.set_content(body)
    return bytes(message)


def wait_for(page, count):
    expect(page.get_by_role("status").filter(has_text=f"{count} requests sorted")).to_be_visible()


def names(page):
    return page.locator("#requests .opener")


def row(page, name):
    return page.locator("#requests tbody tr").filter(has=page.get_by_text(name, exact=True))


def notices(page):
    return page.get_by_role("note").filter(visible=True)


def sort_one(page, text):
    page.get_by_label("The request").fill(text)
    button(page, "Sort this request").click()


def downloaded_rows(page):
    return list(csv.DictReader(io.StringIO(download(page, "CSV").removeprefix("\ufeff"))))


def test_real_stories_from_a_workbook_to_the_corrected_workbook(desk, shared):
    with gzip.open(shared / "data/evidence/lay_danger.jsonl.gz", "rt") as lines:
        stories = [*(json.loads(line)["text"] for line in islice(lines, 57)), WAGES, HEARING, THREAT]
    book, file = openpyxl.Workbook(), io.BytesIO()
    for cells in [["Ref", "Office", "Problem"], *([f"R{at}", "North", text] for at, text in enumerate(stories))]:
        book.active.append(cells)
    book.save(file)
    assert accessibility_faults(desk) == []
    drop(desk, {"intake.xlsx": file.getvalue()})
    button(desk, "Open").click()
    wait_for(desk, 60)
    flags = desk.locator("#requests tbody tr").evaluate_all("rows => rows.map(row => row.dataset.flag)")
    assert flags == sorted(flags, key=ORDER.index) and {"danger", "deadline", ""} <= set(flags)
    assert accessibility_faults(desk) == []
    button(desk, "Next page").click()
    expect(names(desk)).to_have_count(10)

    desk.get_by_label("Area", exact=True).select_option("Employees and volunteers")
    expect(row(desk, "R59")).to_have_count(0)
    button(desk, "R57").click()
    expect(desk.locator("#paper mark").first).to_contain_text("wages")
    desk.get_by_label("Another area").select_option("Tax")
    button(desk, "Add").click()
    desk.get_by_role("checkbox", name="Near deadline").check()
    expect(notices(desk)).to_contain_text(["Near deadline"])
    assert accessibility_faults(desk) == []
    desk.get_by_role("link", name="All requests").click()
    expect(row(desk, "R57")).to_contain_text("Near deadline")

    with desk.expect_download() as started:
        button(desk, "Download Excel").click()
    assert started.value.suggested_filename == "intake-sorted.xlsx"
    header, *rows = openpyxl.load_workbook(io.BytesIO(started.value.path().read_bytes())).active.values
    assert [cells[:2] for cells in rows] == [(f"R{at}", "North") for at in range(60)]
    wages, threat = (dict(zip(header, rows[at], strict=True)) for at in (57, 59))
    assert (wages["Problem"], wages["Areas"]) == (WAGES, "Employees and volunteers\nTax")
    assert (wages["Reason codes"], wages["Corrections"]) == ("deadline", "added Tax\nset the flag Near deadline")
    assert threat["Reason codes"].startswith("danger") and "kill me" in threat["Why"] and not threat["Corrections"]


def test_each_email_gets_a_row_even_one_that_cannot_be_read(desk):
    formula = mail("=1+1 <b>wages</b>", WAGES)
    drop(desk, {"a.eml": formula, "b.pdf": b"%PDF-1.4", "c.eml": mail("Court", HEARING), "d.eml": mail("Help", THREAT)})
    wait_for(desk, 4)
    expect(names(desk)).to_have_text(["d.eml", "c.eml", "b.pdf", "a.eml"])
    expect(row(desk, "b.pdf")).to_contain_text("damaged PDF")
    expect(row(desk, "a.eml")).to_contain_text("<b>wages</b>")
    button(desk, "Danger 1").click()
    expect(names(desk)).to_have_text(["d.eml"])
    first, second, *others = downloaded_rows(desk)
    assert first["Request"].startswith("'=1+1") and len(others) == 2
    assert second["Needs a person"] == "yes" and "damaged PDF" in second["Warnings"]


def test_rows_show_before_their_results_and_none_passes_for_safe(desk):
    with held(desk, "highlight"):
        drop(desk, {"in.csv": sheet(["Story"], [WAGES], [THREAT])})
        expect(names(desk)).to_have_text(["in.csv:2", "in.csv:3"])
        button(desk, "Stop").click()
        assert [each["Reason codes"] for each in downloaded_rows(desk)] == ["not_checked"] * 2
    button(desk, "Go on").click()
    expect(names(desk)).to_have_text(["in.csv:3", "in.csv:2"])


def test_a_threat_and_a_question_about_hours_get_plainly_different_notices(desk):
    def look():
        return notices(desk).first.evaluate("notice => getComputedStyle(notice).backgroundColor")

    sort_one(desk, THREAT)
    expect(notices(desk).first).to_contain_text("Danger. Someone may come to harm")
    alarming = look()
    desk.get_by_role("link", name="All requests").click()
    button(desk, "Type a request").click()
    desk.get_by_role("dialog").get_by_label("The request").fill(HOURS)
    button(desk, "Sort it").click()
    expect(notices(desk)).to_have_text(["Unclear area. No area fits it well, so a person should sort it."])
    assert look() != alarming


def test_the_flag_follows_personal_safety_by_keyboard(desk):
    sort_one(desk, THREAT)
    danger = desk.get_by_role("checkbox", name="Danger", exact=True)
    expect(danger).to_be_checked()
    button(desk, "Remove the area Personal safety").press("Enter")
    expect(danger).not_to_be_checked()
    expect(notices(desk).filter(has_text="come to harm")).to_have_count(0)
    expect(desk.get_by_label("Another area")).to_be_focused()
    desk.get_by_role("link", name="All requests").press("Enter")
    [removed] = downloaded_rows(desk)
    assert "danger" not in removed["Reason codes"] and "removed Personal safety" in removed["Corrections"]
    button(desk, "Request 1").press("Enter")
    desk.get_by_label("Another area").select_option("Personal safety")
    desk.get_by_label("Another area").focus()
    press(desk, "Tab", "Enter")
    expect(danger).to_be_checked()


def test_the_example_raises_no_alarm(desk):
    button(desk, "A request for help").click()
    expect(desk.locator("#paper mark").first).to_be_visible()
    expect(desk.locator("#sorting li").first).to_be_visible()
    expect(notices(desk)).to_have_count(0)


@pytest.mark.parametrize("first", ["Can my landlord keep the bond?", "he hit me", "Eviction"])
def test_a_column_with_no_header_keeps_every_request(desk, first):
    drop(desk, {"in.csv": sheet([first], [WAGES], [HEARING])})
    if first == "Eviction":  # which could be a title, so the page asks
        button(desk, "No, it is a request").click()
    wait_for(desk, 3)
    assert [each["column 1"] for each in downloaded_rows(desk)] == [first, WAGES, HEARING]


def test_corrections_are_not_cleared_without_a_warning(desk):
    sort_one(desk, WAGES)
    desk.get_by_role("checkbox", name="Possible danger").check()
    desk.get_by_role("link", name="All requests").click()
    button(desk, "Clear").click()
    button(desk, "Go back").click()
    assert downloaded_rows(desk)[0]["Reason codes"] == "possible_danger"
    button(desk, "Clear").click()
    expect(button(desk, "Sort this request")).to_be_visible()


def test_the_desk_fits_a_phone(desk):
    desk.set_viewport_size({"width": 360, "height": 700})
    drop(desk, {"in.csv": sheet(["Story"], ["x" * 300], [THREAT])})
    wait_for(desk, 2)
    assert desk.evaluate("document.documentElement.scrollWidth") <= 360


def test_serve_takes_urgent_labels_for_ones_own_model(page):
    with serving("--model", MODEL, "--urgent", "money") as address:
        page.goto(address)
        task(page, "Sort requests")
        sort_one(page, STORY)
        urgent = notices(page).filter(has_text="urgent: money")
        expect(urgent).to_be_visible()
        button(page, "Remove the area money").click()
        expect(urgent).to_have_count(0)


def test_lowering_a_fast_models_threshold_takes_no_mark_away(page):
    label = "noise"  # which does not apply, so its best passage is faint
    with serving("--model", MODEL.with_name("evidence-fast-format-1")) as address:
        page.goto(f"{address}/#read")
        enter(page, "The flat has two rooms. The rent is due each month. The lift is old.", "Evidence")
        page.get_by_label("Look for").select_option(label)
        card = page.locator(".finding", has_text=label)
        expect(card.locator("q").first).to_be_visible()
        before = card.locator("q").all_text_contents()
        with page.expect_response(lambda response: f'"{label}","threshold":0.05' in (response.request.post_data or "")):
            page.get_by_label("How sure a mark must be").fill("0.05")
        expect(button(page, "Download JSON")).to_be_enabled()
        assert set(before) <= set(card.locator("q").all_text_contents())


def test_a_sheet_that_cannot_be_read_is_named_and_the_next_is_sorted(desk):
    drop(desk, {"bad.xlsx": b"PK\x03\x04", "in.csv": sheet(["Story"], [WAGES], [THREAT])})
    wait_for(desk, 2)
    expect(desk.get_by_role("alert").filter(visible=True)).to_contain_text("bad.xlsx")
