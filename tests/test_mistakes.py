"""lexspan evaluate --errors"""

import json

import pytest


def record(marked):
    """Bars mark the boundaries."""
    spans, start = [], 0
    for piece in marked.split("|"):
        spans.append({"start": start, "end": (start := start + len(piece))})
    return {"id": "a", "text": marked.replace("|", ""), "spans": spans}


@pytest.fixture
def errors(in_process, write_jsonl):
    def run(true, found, *options):
        files = [
            write_jsonl("gold.jsonl", [record(true)]),
            "--predictions",
            write_jsonl("found.jsonl", [record(found)]),
        ]
        return in_process("evaluate", "sentences", *files, "--errors", *options)

    return run


@pytest.mark.parametrize(
    ("marked", "error", "kind"),
    [
        ("It was signed by Dr.| Vale.", "false", "abbreviation"),
        ("Das bestreitet die Antrst.| Sie hat unrecht.", "false", "other"),
        ("Das bestreitet die Ast.| Sie hat unrecht.", "false", "abbreviation"),
        ("Er hat gezahlt, was er hat.| Sie auch.", "false", "other"),
        ("It was sold to Norwood Inc.| The price was paid.", "missed", "abbreviation"),
        ("So it is (Hale, The Law of Leases.| London 1999).", "false", "citation or bracket"),
        ("The waiver was knowing.| See id. at 4.", "missed", "citation or bracket"),
        ("Governing law|\nOntario law applies.", "missed", "heading"),
        ("It is agreed:\n1.| The rent is due.", "false", "list"),
        ("He must pay the rent;|\r\n(b) keep the peace.", "missed", "list"),
        ("The goods go to the|\nBuyer.", "false", "line wrap"),
        ("The rent is due.| He must pay.", "missed", "other"),
    ],
)
def test_kinds(errors, marked, error, kind):
    texts = [marked, marked.replace("|", "")]
    result = json.loads(errors(*(texts if error == "missed" else texts[::-1]), "--format", "json"))
    before, after = marked.split("|")
    assert result["errors"] == [
        {"id": "a", "offset": len(before), "error": error, "kind": kind, "before": before, "after": after}
    ]
    assert result["counts"][kind][error] == sum(sum(counts.values()) for counts in result["counts"].values()) == 1


def test_text_shows_each_error_on_one_line_and_then_the_counts(errors):
    lines = errors("Costs|\nHe \x1b[0m pays.", "Costs\nHe \x1b[0m pays.").splitlines()
    assert lines[0] == r"a:5  missed, heading:  Costs‖\nHe \x1b[0m pays."
    assert ["heading", "1", "0"] in map(str.split, lines)


def test_white_space_at_an_edge_is_no_error(errors):
    assert json.loads(errors(" He paid.| She left. ", " He paid. |She left. ", "--format", "json"))["errors"] == []
