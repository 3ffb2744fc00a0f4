"""What the page shows and downloads is never stale, and it says what became of each request."""

import json
import shutil

from pdfs import block, column, drawn, pdf, scanned
from playwright.sync_api import expect
from server import MODEL, serving
from workbench import button, corrections, download, drop, enter, held, marked, start_correcting, task, view

from lexspan.files.model_folder import checksum

pytest_plugins = ["page_fixtures"]

TOKEN = "correct-horse-battery"


def expect_no_result(page):
    expect(page.locator("mark, .sentence, .chunk, .finding")).to_have_count(0)
    for name in "#save-json", "#save-report":
        expect(page.locator(name)).to_be_disabled()


def test_a_new_request_takes_the_last_ones_result_away(opened):
    enter(opened, "the rent is due .", "Evidence")
    button(opened, "Edit").click()
    expect_no_result(opened)
    expect(opened.get_by_role("status")).to_be_empty()
    opened.get_by_label("Or paste a text").fill("the fee stands .")
    with held(opened, "highlight"):
        button(opened, "Read this text").click()
        expect_no_result(opened)
    assert "rent" not in download(opened, "report").partition("</style>")[2] + download(opened, "JSON")


def test_a_paste_over_a_result_opens_a_new_text(opened):
    enter(opened, "He paid.", "Sentences")
    opened.evaluate("""() => {
      const event = new Event("paste");
      event.clipboardData = new DataTransfer();
      event.clipboardData.setData("text/plain", "She left.");
      document.dispatchEvent(event);
    }""")
    assert json.loads(download(opened, "JSON"))["spans"] == [{"start": 0, "end": 9, "text": "She left."}]


def test_a_quick_download_has_the_new_chunk_size(opened):
    enter(opened, "He paid the rent. She left the flat.", "Chunks")
    with held(opened, "chunk"):
        opened.get_by_label("Most characters").fill("20")
        expect_no_result(opened)
    assert len(json.loads(download(opened, "JSON"))["spans"]) == 2


def test_with_an_invalid_size_a_new_file_shows_its_own_text(opened):
    drop(opened, {"old.txt": b"He paid."})
    view(opened, "Chunks")
    expect(opened.locator(".chunk")).to_have_count(1)
    opened.get_by_label("Most characters").fill("3")
    drop(opened, {"new.txt": b"She left."})
    expect(opened.locator("#paper")).to_have_text("She left.")
    expect(opened.locator("#texts :checked")).to_have_text("new.txt")
    expect(opened.get_by_role("alert")).to_contain_text("from 20 to 5,000,000")
    expect_no_result(opened)


def test_an_invalid_setting_gets_a_plain_message(opened):
    enter(opened, "He paid.", "Chunks")
    for size in "", "-5", "20.5", "20.00000001", "1e30":
        opened.get_by_label("Most characters").fill(size)
        expect(opened.get_by_role("alert")).to_have_text(
            "“Most characters” must be a whole number from 20 to 5,000,000."
        )
        opened.get_by_label("Most characters").fill("20")
        expect(opened.get_by_role("alert")).to_have_count(0)
    opened.get_by_label("Your abbreviations").fill("Bekl. " * 20)
    expect(opened.get_by_role("alert")).to_contain_text("too long for an abbreviation")


def test_a_pdfs_text_stays_when_its_ocr_is_cancelled(opened):
    drop(
        opened,
        {
            "a.pdf": scanned(
                drawn(block("She left the flat in May.|She took the keys.", size=14)), cover="He paid the rent."
            )
        },
    )
    expect(button(opened, "Download JSON")).to_be_enabled()
    with held(opened, "extract"):
        with opened.expect_request("**/v1/extract*ocr=true"):
            button(opened, "Read scanned pages (OCR)").click()
        with opened.expect_event("requestfailed", lambda request: "ocr=true" in request.url):
            button(opened, "Cancel").click()
    expect(button(opened, "Read scanned pages (OCR)")).to_be_visible()
    expect(opened.locator(".words")).to_have_text(["He paid the rent."])


def test_a_click_while_a_file_is_read_keeps_it(opened):
    with held(opened, "extract"):
        drop(opened, {"a.pdf": pdf(column("He paid."))})
        expect(opened.get_by_role("status")).to_have_text("Reading a.pdf…")
        task(opened, "Sort requests")
    task(opened, "Read a document")
    expect(opened.locator(".words")).to_have_text(["He paid."])


def test_each_of_several_files_is_opened_or_named(opened):
    drop(opened, {"a.txt": b"He paid.", "b.pdf": b"%PDF-1.4", "c.txt": b"She left."})
    expect(opened.get_by_role("option")).to_contain_text(["a.txt", "b.pdf · not read", "c.txt"])
    expect(opened.locator("#unread")).to_contain_text("b.pdf")
    button(opened, "Next text").click()
    expect(opened.get_by_role("alert")).to_contain_text("damaged PDF")
    button(opened, "Next text").click()
    expect(opened.locator(".words")).to_have_text(["She left."])


def test_an_example_leaves_typed_text_alone(opened):
    opened.get_by_label("Or paste a text").fill("My own words")
    button(opened, "A judgment").click()
    button(opened, "Previous text").click()
    expect(opened.get_by_label("Or paste a text")).to_have_value("My own words")


def test_cancel_and_try_again(opened):
    for route, begin in {
        "extract": lambda: drop(opened, {"a.txt": b"the rent is due ."}),
        "highlight": lambda: view(opened, "Evidence"),
    }.items():
        with held(opened, route):
            with opened.expect_request(f"**/v1/{route}*"):
                begin()
            with opened.expect_event("requestfailed"):
                button(opened, "Cancel").click()
        expect(opened.get_by_role("status")).to_have_text("Cancelled.")
        expect_no_result(opened)
        button(opened, "Try again").click()
        expect(opened.locator(".words" if route == "extract" else "mark")).to_contain_text(["the rent is due"])


def test_a_label_that_does_not_apply_is_faint_and_no_vote(opened):
    enter(opened, "the rent is due . the lease stands .", "Evidence")
    opened.get_by_label("How sure a mark must be").press("Home")
    opened.get_by_label("Look for").select_option("court process")
    expect(opened.locator(".finding", has_text="court process")).to_contain_text("Probably does not apply")
    mark = opened.locator("mark.aside").first
    expect(mark).to_contain_class("shade1")
    assert float(mark.get_attribute("title").split()[-2].rstrip("%")) < 20
    start_correcting(opened)
    button(opened, "Confirm").click()
    assert list(marked(*corrections(opened, "Ada"))) == ["money"]
    button(opened, "Keep court process").click()
    assert list(marked(*corrections(opened))) == ["money", "court process"]


def test_a_missing_a_wrong_and_a_quoted_token_and_then_ctrl_c(page):
    with serving(LEXSPAN_TOKEN=TOKEN) as url:
        page.goto(f"{url}/#read")
        drop(page, {"a.txt": b"He paid."})
        for words, token in ("needs its token", "wrong"), ("is wrong", f"“{TOKEN}”"), ("the character “", f" {TOKEN}"):
            expect(page.get_by_role("dialog")).to_contain_text(words)
            page.get_by_label("Token", exact=True).fill(token)
            page.keyboard.press("Enter")
        expect(button(page, "Download JSON")).to_be_enabled()
    view(page, "Evidence")
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    with page.expect_request("**/health"):
        button(page, "Try again").click()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")


def test_a_restart_with_another_model_brings_its_labels(page, tmp_path):
    other = shutil.copytree(MODEL, tmp_path / "model")
    (other / "tagger.json").write_text((other / "tagger.json").read_text().replace("money", "debts"))
    manifest = json.loads((other / "manifest.json").read_text())
    manifest["files"]["tagger.json"] = checksum(other / "tagger.json")
    (other / "manifest.json").write_text(json.dumps(manifest))
    with serving("--model", MODEL) as url:
        page.goto(f"{url}/#read")
        enter(page, "the rent is due .", "Evidence")
        page.get_by_label("Look for").select_option("money")
        expect(page.locator(".finding h2")).to_have_text(["money"])
    with serving("--model", other, "--port", url.rpartition(":")[2]):
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator(".finding h2")).to_have_text(["debts"])
        expect(page.locator("#label option")).to_have_text(["Any label", "court process", "debts"])
