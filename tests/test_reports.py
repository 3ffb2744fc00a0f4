"""HTML reports in Chromium, and results in a notebook and a terminal."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter

import lexspan
from lexspan.render import views

SCRIPT = "<script>alert(1)</script><img src=x>"
MODEL = Path(__file__).with_name("models") / "evidence-default-format-1"
TEXT = f"😞 He wrote {SCRIPT} to us.\n\nShe left & paid."
WITHOUT_KEYS = "x => { x.querySelectorAll('.key').forEach(key => key.remove()); return x.textContent; }"


@pytest.fixture
def report(in_process, write_jsonl, tmp_path, page):
    def shown(command, records, *flags):
        in_process(*command.split(), write_jsonl("a.jsonl", records), *flags, "-o", "report.html")
        page.goto((tmp_path / "report.html").as_uri())
        assert page.locator("script, img").count() == 0
        return page

    return shown


def test_sentences_and_chunks(report):
    page = report("split", [{"id": SCRIPT, "text": TEXT}, {"text": "He paid. " * 2000}])
    assert page.locator("h2").first.inner_text() == SCRIPT
    assert page.locator(".text").all_text_contents() == [TEXT, ("He paid. " * 2000).strip()]
    assert page.locator(".sentence").count() == 2002
    page = report("chunk", [{"text": "He paid. She left. We sued."}], "--max-size", 20, "--overlap", 1)
    assert page.locator(".body").all_text_contents() == ["He paid. She left.", "She left. We sued."]
    assert page.locator(".again").all_text_contents() == ["She left."]


def test_overlapping_labels_each_have_a_key(report):
    text = "😞 the rent is due " * 600
    page = report(
        "highlight", [{"text": text}], "--model", MODEL, "--label", "money", "--label", SCRIPT, "--threshold", 0
    )
    assert SCRIPT in page.locator(".legend").inner_text()
    assert {key[0] for key in page.locator(".text .key").all_text_contents()} == {"A", "B"}
    assert page.locator(".text .line .line").count()
    assert page.locator(".text").evaluate(WITHOUT_KEYS) == text


def test_disagreement_shows_each_annotator_the_votes_and_the_model(report):
    marks = [(SCRIPT, 0, 8), ("b", 4, 15)]
    annotations = [{"annotator": who, "label": "money", "spans": [{"start": a, "end": b}]} for who, a, b in marks]
    record = {"id": SCRIPT, "text": "the rent is due", "annotators": ["c"], "annotations": annotations}
    page = report("annotations agreement", [record], "--model", MODEL)
    assert page.locator(".legend .line").all_text_contents() == [SCRIPT, "b", "c: marked nothing", "the model"]
    assert page.locator(".key.share").all_text_contents() == ["1/3", "2/3", "1/3"]
    assert page.locator(".text .key", has_text="model").count() == 1


def test_boundary_errors(report):
    gold = {"id": SCRIPT, "text": TEXT, "spans": [{"start": 0, "end": 4}, {"start": 5, "end": len(TEXT)}]}
    page = report("evaluate sentences", [gold], "--errors")
    assert set(page.locator(".mistakes .key").all_text_contents()) == {"false cut", "missed cut"}


def test_light_dark_and_print(report):
    page, colours = report("split", [{"text": TEXT}]), []
    for options in {"color_scheme": "light"}, {"color_scheme": "dark"}, {"media": "print"}:
        page.emulate_media(**options)
        colours.append(page.locator(".sentence").first.evaluate("x => getComputedStyle(x).color"))
    assert colours[0] == colours[2] != colours[1]


def test_a_notebook_shows_results_which_are_still_lists(page):
    model = lexspan.load(MODEL)
    results = {
        ".sentence": lexspan.split(TEXT),
        ".chunk": lexspan.chunk(TEXT),
        "mark": model.highlight("the rent is due", "money"),
        ".legend": model.suggest("the rent is due", top=2),
    }
    for selector, result in results.items():
        assert isinstance(result, list)
        copy = pickle.loads(pickle.dumps(result))
        assert copy == list(result)
        page.set_content(DisplayFormatter().format(copy)[0]["text/html"])
        assert page.locator(selector).count()
        assert page.locator("script, img").count() == 0


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_colour(tmp_path, no_colour):
    (tmp_path / "a.txt").write_text("the rent is due\x1b[2J")
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "lexspan", "highlight", tmp_path / "a.txt", "--model", MODEL, "--label", "money"]
    subprocess.run(command, stdout=theirs, check=True, env=os.environ | {"NO_COLOR": no_colour})
    shown = os.read(ours, 10_000).decode()
    assert ("\x1b[4;30;43m" in shown) == (not no_colour)
    assert "\x1b[2J" not in shown


def test_a_label_that_does_not_apply_is_drawn_faintly():
    marked = [lexspan.Highlight(0, 4, "rent", "money", 1.0)]
    html = views.evidence("rent", [lexspan.Suggestion("money", 0.02, marked)], scored=True)
    assert '<mark class="shade1">rent' in html
    assert "A 0.02" in html
