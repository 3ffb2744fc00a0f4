"""The page of lexspan serve, in Chromium."""

import json
import re

import pytest
from conftest import require_hub
from files import column, docx, paragraph, pdf
from playwright.sync_api import expect
from server import serving

SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(1)>"
RENT = "My landlord wants to evict me."
expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    labels = tmp_path_factory.mktemp("labels") / "labels.json"
    labels.write_text(json.dumps({SCRIPT: "A landlord evicts a tenant.", "Work": "My boss fired me."}))
    with serving("--labels", labels) as address:
        yield address


@pytest.fixture
def opened(page, url):
    page.goto(url)
    return page


def test_sentences_by_keyboard_alone(opened):
    opened.keyboard.press("Tab")
    opened.keyboard.insert_text(f"He wrote {SCRIPT} to us. She left.")
    opened.keyboard.press("Control+Enter")
    expect(opened.locator(".sentence")).to_have_text([f"He wrote {SCRIPT} to us.", "She left."])
    for key in [*["Tab"] * 5, "ArrowRight"]:
        opened.keyboard.press(key)
    expect(opened.locator(".chunk")).to_have_count(1)


def test_an_example_and_its_chunk_size(opened):
    opened.get_by_role("button", name="A contract").click()
    expect(opened.locator(".chunk")).to_have_count(1)
    opened.get_by_label("Most characters").fill("250")
    opened.keyboard.press("Enter")
    expect(opened.locator(".chunk .body")).to_contain_text(["1. Term", "2. Rent", "3. Repairs"])


def test_evidence_after_emoji_with_a_label_a_threshold_and_downloads(opened):
    require_hub("sentence-transformers/all-MiniLM-L12-v2")
    opened.get_by_label("Paste a text").fill(text := f"It rained 😞👨‍👩‍👧 all week. {RENT} We have a cat.")
    opened.get_by_label("Evidence").check()
    expect(opened.locator("mark")).to_have_text([RENT])
    expect(opened.locator(".legend")).to_contain_text(SCRIPT)
    with opened.expect_download() as download:
        opened.get_by_role("button", name="Download JSON").click()
    (span,) = json.loads(download.value.path().read_bytes())["results"][0]["spans"]
    assert text[span["start"] : span["end"]] == RENT

    opened.get_by_role("combobox").select_option("Work")
    expect(opened.locator(".legend")).to_contain_text("Work")
    opened.get_by_role("slider").press("Home")
    expect(opened.locator(".text .key")).to_have_count(3)
    with opened.expect_download() as download:
        opened.get_by_role("button", name="Download report").click()
    assert download.value.path().read_text(encoding="utf-8").startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("suffix", "data"),
    [(".pdf", pdf(column("He paid."))), (".docx", docx(paragraph("He paid."))), (".html", b"<p>He <b>paid</b>.")],
    ids=range(3),
)
def test_a_dropped_file(opened, suffix, data):
    transfer = opened.evaluate_handle(
        "([name, bytes]) => { const t = new DataTransfer(); t.items.add(new File([new Uint8Array(bytes)], name)); "
        "return t; }",
        [SCRIPT + suffix, list(data)],
    )
    opened.dispatch_event("textarea", "drop", {"dataTransfer": transfer})
    expect(opened.locator(".sentence")).to_have_text(["He paid."])
    expect(opened.locator("#file-name")).to_have_text(SCRIPT + suffix)
    opened.get_by_role("button", name="Remove").click()
    expect(opened.locator(".sentence")).to_have_count(0)


def test_errors_come_in_words(opened):
    with opened.expect_file_chooser() as chooser:
        opened.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files({"name": f"{SCRIPT}.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.4"})
    expect(opened.get_by_role("alert")).to_contain_text(f"{SCRIPT}.pdf: damaged PDF")
    opened.context.set_offline(True)
    opened.get_by_role("button", name="A judgment").click()
    expect(opened.get_by_role("alert")).to_contain_text("did not answer")


def test_it_fits_a_phone(opened):
    opened.set_viewport_size({"width": 320, "height": 600})
    opened.get_by_label("Paste a text").fill("x" * 500)
    opened.get_by_label("Chunks").check()
    expect(opened.locator(".chunk")).to_have_count(1)
    assert opened.evaluate("document.documentElement.scrollWidth") == 320


def test_it_asks_for_a_token(page):
    with serving(LEXSPAN_TOKEN="correct-horse-battery") as url:
        page.goto(url)
        page.get_by_role("button", name="A judgment").click()
        expect(page.get_by_role("alert")).to_have_text(re.compile("needs its token"))
        page.keyboard.type("correct-horse-battery\n")
        expect(page.locator(".sentence").first).to_have_text("II. DISCUSSION")
