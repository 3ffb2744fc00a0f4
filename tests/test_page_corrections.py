"""Correcting marks and cuts on the page, and training on the corrections."""

import json
import re
from random import Random

import pytest
from corpora import story, write_encoder
from playwright.sync_api import expect
from workbench import button, corrections, download, drag, drop, enter, marked, point, press, start_correcting, view

import lexspan

pytest_plugins = ["page_fixtures"]

TEXT = "the lease stands . the rent is due . the tenant has ended ."


@pytest.fixture
def suggested(opened):
    enter(opened, TEXT, "Evidence")
    start_correcting(opened)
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
    button(page, "Change label").click()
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


def test_a_second_enter_loses_no_corrections(suggested):
    button(suggested, "Remove money").click()
    button(suggested, "Close").press("Enter")
    expect(button(suggested, "Go back")).to_be_focused()
    press(suggested, "Enter")
    expect(button(suggested, "Undo")).to_be_enabled()
    button(suggested, "Close").click()
    button(suggested, "Close and lose them").click()
    expect(suggested.locator("#paper")).to_be_hidden()


def test_marks_by_keyboard(suggested):
    page, marks = suggested, suggested.locator("mark")
    page.get_by_role("region", name="Text").focus()
    press(page, "ArrowRight", "ArrowRight", "Shift+ArrowRight", "Enter")
    expect(marks).to_have_text(["lease stands", "the rent is due"])
    press(page, "Shift+ArrowLeft")
    expect(marks).to_have_text(["lease", "the rent is due"])
    press(page, "Tab", "End", "Enter")
    page.get_by_role("textbox", name="New label").fill("<b>own</b>")
    press(page, "Enter")
    expect(page.locator(".finding h2")).to_have_text(["money", "<b>own</b>"])
    press(page, "Escape", *["ArrowRight"] * 6, "Enter", "Delete")
    expect(marks).to_have_text(["lease"])
    press(page, "Control+z")
    assert marked(*corrections(page, "Ada")) == {"money": ["the rent is due"], "<b>own</b>": ["lease"]}


def test_marks_by_touch(browser, served):
    with browser.new_page(has_touch=True, viewport={"width": 390, "height": 800}) as page:
        page.goto(f"{served}/#read")
        enter(page, TEXT, "Evidence")
        start_correcting(page)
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
    drop(opened, {"a.txt": (text := f"😞👨‍👩‍👧 Łódź\r\n𝔞\r\n\r\n😞 {TEXT}").encode()})
    view(opened, "Evidence")
    start_correcting(opened)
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
    start_correcting(opened)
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


def test_a_label_changes_only_once_it_is_chosen(suggested):
    page, labels = suggested, suggested.locator(".finding h2")
    page.locator("mark").click()
    menu = page.get_by_label("Label of the mark")
    menu.focus()
    press(page, "ArrowDown", "ArrowDown", "ArrowUp")
    expect(menu).to_have_value("court process")
    expect(labels).to_have_text(["money"])
    expect(button(page, "Undo")).to_be_disabled()
    press(page, "Enter")
    expect(labels).to_have_text(["court process"])


def test_removing_a_mark_of_a_label_that_was_looked_for_is_no_vote(opened):
    enter(opened, TEXT, "Evidence")
    opened.get_by_label("How sure a mark must be").press("Home")
    opened.get_by_label("Look for").select_option("court process")
    start_correcting(opened)
    quotations = opened.locator(".finding.aside .quotation")
    count = quotations.count()
    quotations.first.click()
    button(opened, "Remove mark").click()
    expect(quotations).to_have_count(count - 1)
    expect(button(opened, "Keep court process")).to_be_visible()
    expect(button(opened, "Download corrections")).to_be_disabled()
    button(opened, "Confirm").click()
    assert list(marked(*corrections(opened, "Ada"))) == ["money"]


def test_of_a_contract_only_the_removed_mark_is_recorded_until_it_is_confirmed(opened):
    button(opened, "A contract").click()
    view(opened, "Clauses")
    start_correcting(opened)
    opened.locator(".quotation", has_text="governed by").click()
    button(opened, "Remove mark").click()
    assert "A person removed 1 mark. The rest is not reviewed." in download(opened, "report")
    (record,) = corrections(opened, "Ada")
    (change,) = record["changes"]
    assert (record["annotators"], record["annotations"]) == ([], [])
    assert (change["annotator"], change["change"], change["label"]) == ("Ada", "removed", "Governing Law")
    assert "governed by" in record["text"][change["start"] : change["end"]]
    assert json.loads(download(opened, "JSON"))["reviewed"] is False
    button(opened, "Confirm").click()
    assert "Reviewed by a person." in download(opened, "report")


def test_an_abbreviation_reaches_the_corrections_of_every_text(opened):
    drop(opened, {"a.txt": b"We met the Zorbl. He said no then left.", "b.txt": b"Ask the Zorbl. He knows."})
    start_correcting(opened)
    opened.mouse.click(*point(opened, "then"))
    button(opened, "Start a sentence here").click()
    button(opened, "Next text").click()
    expect(opened.locator(".sentence")).to_have_text(["Ask the Zorbl.", "He knows."])
    opened.mouse.click(*point(opened, "Zorbl"))
    button(opened, "List “Zorbl.” as an abbreviation").click()
    cuts = [[x["text"][span["start"] : span["end"]] for span in x["spans"]] for x in corrections(opened)]
    assert cuts == [["We met the Zorbl. He said no", "then left."], ["Ask the Zorbl. He knows."]]


def test_chunks_follow_a_cut_made_by_hand(opened):
    enter(opened, "😞 He said no then left the flat. It rained.", "Chunks")
    opened.get_by_label("Most characters").fill("35")
    expect(opened.locator(".chunk .words")).to_have_text(["😞 He said no then left the flat.", "It rained."])
    start_correcting(opened)
    opened.mouse.click(*point(opened, "then"))
    button(opened, "Start a sentence here").click()
    opened.mouse.click(*point(opened, "rained"))
    button(opened, "Join with the sentence before").click()
    view(opened, "Chunks")
    expect(opened.locator(".chunk .words")).to_have_text(["😞 He said no", "then left the flat. It rained."])


def test_two_files_of_one_name_have_two_ids(opened):
    drop(opened, {"a.txt": b"He paid."})
    start_correcting(opened)
    button(opened, "Confirm").click()
    drop(opened, {"a.txt": b"She left."})
    expect(opened.locator(".sentence")).to_have_text(["She left."])
    button(opened, "Confirm").click()
    assert [record["id"] for record in corrections(opened)] == ["a.txt", "a.txt (2)"]


def test_the_whole_loop(opened, in_process, write_jsonl, tmp_path):
    """Only the earlier data speaks of rent, and only the corrections of the lease, which the served model misses."""
    chance = Random(0)
    write_jsonl("earlier.jsonl", [story(chance, 3, ["rent", "fee", "tenant"], id=f"old-{n}") for n in range(12)])
    clauses = ["the lease stands", "the lease has ended", "the lease is due"]
    texts = [f"the tenant stands . {clause} . the fee is due ." for clause in clauses]
    texts += [f"{clause} . the fee stands . the tenant has ended ." for clause in clauses]
    drop(opened, {"new.csv": "\n".join(["Story", *texts, "the fee stands ."]).encode()})
    view(opened, "Evidence")
    start_correcting(opened)
    for text, clause in zip(texts, clauses * 2, strict=True):
        expect(opened.locator("#paper")).to_have_text(text)
        expect(opened.locator("mark")).to_have_text([re.compile("^the fee")])
        drag(opened, point(opened, clause, 0.01), point(opened, clause, 0.99))
        if text == texts[0]:
            opened.get_by_label("Label of the mark").select_option(label="New label…")
            button(opened, "Mark").click()
            opened.get_by_role("textbox", name="New label").fill("tenancy")
            button(opened, "Add label").click()
        else:
            button(opened, "Mark").click()
        expect(opened.locator(".finding h2")).to_have_text(["money", "tenancy"])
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
