"""Correcting marks and cuts on the page, and training on the corrections."""

import json
import re
from random import Random

import pytest
from corpora import story, write_encoder
from playwright.sync_api import expect
from workbench import button, corrections, download, drag, drop, enter, marked, point, press, view

import lexspan

pytest_plugins = ["page_fixtures"]

TEXT = "the lease stands . the rent is due . the tenant has ended ."


@pytest.fixture
def suggested(opened):
    enter(opened, TEXT, "Evidence")
    expect(opened.locator("mark")).to_have_text(["the rent is due"])
    return opened


def test_marks_are_added_resized_relabelled_and_removed_by_mouse(suggested):
    page, marks = suggested, suggested.locator("mark")
    drag(page, point(page, "tenant"), point(page, "ended"))
    button(page, "Mark").click()
    expect(marks).to_have_text(["the rent is due", "tenant has ended"])
    handle = page.locator("#end-handle").bounding_box()
    drag(page, (handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2), point(page, "has"))
    button(page, "Start a word earlier").click()
    page.get_by_label("Label of the mark").select_option("court process")
    assert marked(*corrections(page, "Ada")) == {"money": ["the rent is due"], "court process": ["the tenant has"]}

    marks.first.click()
    button(page, "Remove mark").click()
    assert marked(*corrections(page)) == {"court process": ["the tenant has"]}
    for _ in range(5):
        button(page, "Undo").click()
    expect(marks).to_have_text(["the rent is due"])
    expect(button(page, "Download corrections")).to_be_disabled()
    button(page, "Redo").click()
    expect(marks).to_have_text(["the rent is due", "tenant has ended"])


def test_marks_by_keyboard(suggested):
    page, marks = suggested, suggested.locator("mark")
    page.get_by_role("region", name="Text").focus()
    press(page, "ArrowRight", "ArrowRight", "Shift+ArrowRight", "Enter")
    expect(marks).to_have_text(["lease stands", "the rent is due"])
    press(page, "Shift+ArrowLeft")
    expect(marks).to_have_text(["lease", "the rent is due"])
    press(page, "Tab", "End")
    page.get_by_role("textbox", name="New label").fill("<b>own</b>")
    press(page, "Enter")
    expect(page.locator(".finding h3")).to_have_text(["money", "<b>own</b>"])
    press(page, "Escape", *["ArrowRight"] * 6, "Enter", "Delete")
    expect(marks).to_have_text(["lease"])
    press(page, "Control+z")
    assert marked(*corrections(page, "Ada")) == {"money": ["the rent is due"], "<b>own</b>": ["lease"]}


def test_marks_by_touch(browser, served):
    with browser.new_page(has_touch=True, viewport={"width": 390, "height": 800}) as page:
        page.goto(served)
        enter(page, TEXT, "Evidence")
        page.touchscreen.tap(*point(page, "lease"))
        button(page, "End a word later").tap()
        button(page, "Mark").tap()
        page.touchscreen.tap(*point(page, "rent"))
        button(page, "Remove mark").tap()
        expect(page.locator("mark")).to_have_text(["lease stands"])
        button(page, "Undo").tap()
        page.touchscreen.tap(*point(page, "stands"))
        handle, (x, y) = page.locator("#start-handle").bounding_box(), point(page, "the")
        on_handle = {"x": handle["x"] + handle["width"] / 2, "y": y}
        screen = page.context.new_cdp_session(page)
        for kind, touches in ("Start", [on_handle]), ("Move", [{"x": x, "y": y}]), ("End", []):
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
        expect(page.locator("mark")).to_have_text(["the lease stands", "the rent is due"])


def test_offsets_after_emoji_and_crlf(opened):
    view(opened, "Evidence")
    drop(opened, {"a.txt": (text := f"😞👨‍👩‍👧 Łódź\r\n𝔞\r\n\r\n😞 {TEXT}").encode()})
    expect(opened.locator("mark").last).to_have_text("the rent is due")
    button(opened, "Remove money").click()
    drag(opened, point(opened, "Łódź"), point(opened, "lease"))
    opened.get_by_label("Label of the mark").select_option("money")
    button(opened, "Mark").click()
    (record,) = corrections(opened, "Ada")
    assert (record["text"], record["annotators"]) == (text, ["Ada"])
    assert marked(record) == {"money": ["Łódź\r\n𝔞\r\n\r\n😞 the lease"]}


def test_unsaved_corrections_are_not_lost_without_a_warning(suggested):
    def would_warn():
        return not suggested.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")

    assert not would_warn()
    button(suggested, "Remove money").click()
    assert would_warn()
    button(suggested, "Close").click()
    button(suggested, "Go back").click()
    button(suggested, "Edit").click()
    button(suggested, "Previous text").click()
    (record,) = corrections(suggested, "Ada")
    assert (record["annotators"], record["annotations"]) == (["Ada"], [])
    assert not would_warn()


def test_cuts_and_abbreviations_become_training_data(opened, in_process, tmp_path):
    enter(opened, "😞 We met the Zorbl. He said “no” then left. It rained. We stayed.", "Sentences")
    sentences = opened.locator(".sentence")
    expect(sentences).to_have_count(4)
    opened.mouse.click(*point(opened, "then"))
    button(opened, "Start a sentence here").click()
    opened.mouse.click(*point(opened, "stayed"))
    button(opened, "Join with the sentence before").click()
    opened.mouse.click(*point(opened, "Zorbl"))
    button(opened, "List “Zorbl.” as an abbreviation").click()
    expect(sentences).to_have_text(
        wanted := ["😞 We met the Zorbl. He said “no”", "then left.", "It rained. We stayed."]
    )
    (tmp_path / "cuts.jsonl").write_text(data := download(opened, "corrections"), encoding="utf-8")
    record = json.loads(data)
    assert [record["text"][span["start"] : span["end"]] for span in record["spans"]] == wanted
    in_process("train", "sentences", "cuts.jsonl", "--epochs", 1, "-o", "model")


def test_the_whole_loop(opened, in_process, write_jsonl, tmp_path):
    """Only the earlier data speaks of rent, and only the corrections of the lease, which the served model misses."""
    chance = Random(0)
    write_jsonl("earlier.jsonl", [story(chance, 3, ["rent", "fee", "tenant"], id=f"old-{n}") for n in range(12)])
    clauses = ["the lease stands", "the lease has ended", "the lease is due"]
    texts = [f"the tenant stands . {clause} . the fee is due ." for clause in clauses]
    texts += [f"{clause} . the fee stands . the tenant has ended ." for clause in clauses]
    view(opened, "Evidence")
    drop(opened, {"new.csv": "\n".join(["Story", *texts, "the fee stands ."]).encode()})
    for text, clause in zip(texts, clauses * 2, strict=True):
        expect(opened.locator("#paper")).to_have_text(text)
        expect(opened.locator("mark")).to_have_text([re.compile("^the fee")])
        drag(opened, point(opened, clause, 0.01), point(opened, clause, 0.99))
        if text == texts[0]:
            opened.get_by_label("Label of the mark").select_option(label="New label…")
            opened.get_by_role("textbox", name="New label").fill("tenancy")
            button(opened, "Add label").click()
        else:
            button(opened, "Mark").click()
        expect(opened.locator(".finding h3")).to_have_text(["money", "tenancy"])
        button(opened, "Confirm and next").click()
    opened.get_by_label("Your name").fill("Ada")
    (tmp_path / "corrected.jsonl").write_text(download(opened, "corrections"), encoding="utf-8")

    in_process("annotations", "import", "earlier.jsonl", "corrected.jsonl", "-o", "merged.jsonl")
    merged = [json.loads(line) for line in (tmp_path / "merged.jsonl").read_text().splitlines()]
    assert [record["text"] for record in merged if "Ada" in record["annotators"]] == texts  # nobody checked the last
    settings = ["--epochs", 20, "--learning-rate", 2e-3, "--batch-size", 4, "--no-freeze-embeddings"]
    in_process(
        "train", "evidence", "merged.jsonl", "--encoder", write_encoder(tmp_path / "bert"), *settings, "-o", "new"
    )
    found = lexspan.load(tmp_path / "new").suggest("the tenant is due . the lease stands . the rent is due .")
    learnt = {suggestion.label: [mark.text for mark in suggestion.highlights] for suggestion in found}
    assert learnt == {"money": ["the rent is due"], "tenancy": ["the lease stands"]}
