"""lexspan annotations agreement and aggregate."""

import json
from random import Random

import pytest

TEXT = "a b c d e f g h i j"


def document(marks, annotators=(), **fields):
    """From each annotator and label's runs of letters, such as "ac" for a to c."""
    annotations = [
        {"annotator": name, "label": label, "spans": [{"start": TEXT.index(a), "end": TEXT.index(b) + 1} for a, b in x]}
        for (name, label), x in marks.items()
    ]
    return {"text": TEXT, "annotators": list(annotators), "annotations": annotations, **fields}


@pytest.fixture
def agreement(in_process, write_jsonl):
    return lambda *documents: json.loads(
        in_process("annotations", "agreement", write_jsonl("a.jsonl", documents), "--format", "json")
    )


@pytest.fixture
def aggregated(in_process, write_jsonl):
    def run(method, *documents):
        lines = in_process("annotations", "aggregate", write_jsonl("a.jsonl", documents), "--method", method)
        entries = (json.loads(line)["annotations"][0] for line in lines.splitlines())
        return [[TEXT[span["start"]] + TEXT[span["end"] - 1] for span in entry["spans"]] for entry in entries]

    return run


def test_figures_worked_out_on_paper(agreement):
    found = agreement(document({("p", "x"): ["ad", "jj"], ("q", "x"): ["ab", "jj"]}))["labels"]["x"]
    assert found["pairwise_span_f1"] == found["against_majority_span_f1"] == 50
    assert found["pairwise_word_f1"] == 75
    assert found["word_alpha"] == pytest.approx(1 - 19 * 2 / (8 * 12))  # 20 ratings, 8 of them in; 2 words differ


def test_the_choice_of_label_counts_all_who_saw_the_text(agreement):
    both, one = {("p", "x"): ["ab"], ("q", "x"): ["ab"]}, {("p", "x"): ["ab"]}
    assert agreement(document(both), document({}, "pq"))["overall"]["label_alpha"] == 1
    found = agreement(document(both, id="calm"), document({}, "pq"), document(one, "pq", id="disputed"))
    assert found["overall"]["label_alpha"] == pytest.approx(1 - 5 * 1 / (3 * 3))
    assert found["disputes"] == [{"id": "disputed", "disputed_words": 1}]


def test_the_odd_annotator_stands_out(agreement, in_process):
    marks = {("p", "x"): ["ad"], ("q", "x"): ["ad"], ("r", "x"): ["ad"], ("s", "x"): ["hj"]}
    people = agreement(document(marks, "t"))["annotators"]
    assert [people[name]["against_majority_word_f1"] for name in "pst"] == [100, 0, None]
    rows = [line.split() for line in in_process("annotations", "agreement", "a.jsonl").splitlines()]
    assert ["p", "1", "66.7", "69.6", "100.0", "100.0"] in [row[:6] for row in rows]


def test_agreement_needs_two_annotators(in_process, write_jsonl):
    data = write_jsonl("a.jsonl", [document({("p", "x"): ["ab"]})])
    assert "two annotators" in in_process("annotations", "agreement", data, fails=True)


def test_majority_and_union(aggregated):
    marks = {("p", "x"): ["ad"], ("q", "x"): ["be"], ("r", "x"): ["cd", "jj"], ("s", "x"): ["cc"]}
    assert aggregated("majority", document(marks)) == [["cd"]]
    assert aggregated("union", document(marks)) == [["ae", "jj"]]


def test_weighting_outvotes_the_careless(aggregated):
    chance, pairs = Random(0), ["ab", "cd", "ef", "gh", "ij"]
    truths = chance.choices(pairs, k=60)
    documents = [
        document({(name, "x"): [truth if name in "pq" else chance.choice(pairs)] for name in "pqrst"})
        for truth in truths
    ]
    right = {
        method: sum(found == [truth] for found, truth in zip(aggregated(method, *documents), truths, strict=True))
        for method in ["majority", "weighted"]
    }
    assert right["majority"] < 40 < 57 < right["weighted"]


@pytest.mark.parametrize("spans", [["ac", "df"], ["ad", "cf", "jj"], ["af", "cd"]])
def test_identical_annotators_agree_fully_where_spans_touch_or_overlap(agreement, spans):
    found = agreement(document({("p", "x"): spans, ("q", "x"): spans[::-1]}))["overall"]
    assert {value for key, value in found.items() if key.endswith("f1")} == {100}


def test_labels_of_whole_texts_have_an_alpha(agreement):
    assert agreement(document({("p", "x"): [], ("q", "x"): []}), document({}, "pq"))["overall"]["label_alpha"] == 1


def test_it_says_how_many_disputes_it_leaves_out(in_process, write_jsonl):
    data = write_jsonl("a.jsonl", [document({("p", "x"): ["ab"]}, "pq")] * 3 + [document({}, "pq")])
    for form in "text", "html":
        output = in_process("annotations", "agreement", data, "--top", 2, "--format", form)
        assert "Of 3 disputed texts, this shows 2 and leaves out 1." in output


def test_a_minoritys_label_can_be_dropped(in_process, write_jsonl):
    data = write_jsonl("a.jsonl", [document({("p", "x"): ["ab"], ("q", "x"): [], ("r", "y"): ["cd"]})])
    for keep, expected in ("any", ["x", "y"]), ("majority", ["x"]):
        merged = json.loads(in_process("annotations", "aggregate", data, "--keep-labels", keep))
        assert [entry["label"] for entry in merged["annotations"]] == expected


def test_the_report_draws_each_annotator_in_one_style_of_their_own(in_process, write_jsonl, tmp_path, page):
    people = "klmnopqrstuvwx"
    crowd = document({(name, "x"): ["ad", "ce"] if name == "k" else ["ac"] for name in people})
    in_process(
        "annotations",
        "agreement",
        write_jsonl("a.jsonl", [crowd, document({("x", "x"): ["ab"]}, "xl")]),
        "-o",
        "a.html",
    )
    page.goto((tmp_path / "a.html").as_uri())
    entries = page.locator(".legend .line").evaluate_all(
        "xs => xs.map(x => [x.textContent[0], x.parentNode.firstChild.innerText, getComputedStyle(x).borderBottom])"
    )
    assert len(entries) == len(people) + 2
    looks = set(map(tuple, entries))
    assert len(looks) == len({key for _, key, _ in looks}) == len({line for _, _, line in looks}) == len(people)
    heights = page.locator(".text .line", has_text="c").evaluate_all(
        "all => all.map(x => x.getBoundingClientRect().bottom)"
    )
    assert len(set(heights)) >= len(people)


def test_a_dispute_over_a_label_alone_is_listed(agreement, in_process, tmp_path, page):
    marks = {("p", "x"): ["ab"], ("q", "x"): ["ab"], ("p", "y"): [], ("p", "z"): [], ("q", "z"): []}
    found = agreement(document(marks, id="one"), document({("p", "x"): [], ("q", "y"): []}, id="two"))
    assert [(x["id"], x["disputed_labels"]) for x in found["disputes"]] == [("two", ["x", "y"]), ("one", ["y"])]
    choice = "y: chosen by p with no words marked, and not by q"
    assert choice in in_process("annotations", "agreement", "a.jsonl")
    in_process("annotations", "agreement", "a.jsonl", "--format", "html", "-o", "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    assert choice in page.locator("section", has_text="Text one: 1 label in dispute").inner_text()
    assert TEXT in page.locator("section", has_text="Text two: 2 labels in dispute").inner_text()
