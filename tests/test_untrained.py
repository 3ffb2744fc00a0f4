"""Suggestions and highlights from descriptions alone, with the real pretrained model."""

import json
import os
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from test_clauses import ENDING, LAW, NDA
from test_offsets import any_text

import lexspan

HOUSING, WORK = "Housing and residential tenancies", "Employees and volunteers"
RENT, WAGES = "My landlord wants to evict me from the flat.", "My employer has not paid my wages since May."
STORY = f"Hello, and thanks for reading. {RENT} It rained all week. {WAGES}"
OWN = {"Pets": "A problem with a dog, a cat or another animal.", "Travel": "A cancelled flight or lost luggage."}

pytestmark = pytest.mark.usefixtures("default_encoders")


def texts(highlights):
    return [highlight.text for highlight in highlights]


def strongest(highlights):
    return max(highlights, key=lambda highlight: highlight.score).text


def test_the_label_decides_what_is_marked():
    assert strongest(lexspan.highlight(STORY, HOUSING)) in RENT
    assert strongest(lexspan.highlight(STORY, WORK)) in WAGES
    assert len(lexspan.highlight(STORY, WORK, labels={WORK: "Pay at work."}, threshold=0)) == 4


def test_suggestions_are_ranked_with_their_evidence():
    found, every = lexspan.suggest(STORY), lexspan.suggest(STORY, top=100)
    assert {one.label for one in found[:2]} == {HOUSING, WORK}
    assert all(one.highlights == lexspan.highlight(STORY, one.label) for one in found)
    assert len(every) == 32
    assert found == [one for one in every if one.score >= 0.5]
    assert all(first.score >= second.score for first, second in pairwise(every))


@pytest.mark.parametrize("text", ["", " \n", "How long should I boil an egg?"])
def test_no_label_applies(text, in_process, write_jsonl):
    data = write_jsonl("a.jsonl", [{"id": "a", "text": text}])
    assert lexspan.suggest(text) == []
    assert (
        in_process("highlight", data) == "a\n  (no label applies)\n  Needs a person (unclear area: no label applies)\n"
    )
    line = json.loads(in_process("highlight", data, "--format", "jsonl"))
    reasons = [{"code": "unclear_area", "message": "unclear area: no label applies", "spans": []}]
    assert line == {"id": "a", "text": text, "label": None, "needs_person": True, "spans": [], "reasons": reasons}


def test_one_label_of_your_own_can_apply_or_not():
    labels = {"Pets": OWN["Pets"]}
    assert [one.label for one in lexspan.suggest("A dog bit my cat.", labels=labels)] == ["Pets"]
    assert lexspan.suggest(WAGES, labels=labels) == []


def test_a_request_gets_its_nearest_label_as_a_doubtful_one_and_small_talk_gets_none():
    labels = {"Money": "Debt, loans and credit.", "Home": "Renting a home.", "Job": "Problems at work."}
    found = lexspan.suggest("I was fired after I reported my supervisor. Can I sue?", labels=labels)
    assert ([one.label for one in found], found.reasons[-1].code) == (["Job"], "unclear_area")
    assert lexspan.suggest("Which plants grow well on a balcony?", labels=labels) == []


@pytest.mark.parametrize("text", ["Ein Hund hat meine Katze gebissen.", "Un perro mordió a mi gato."])
def test_your_own_labels_in_another_language(text):
    assert [one.label for one in lexspan.suggest(text, labels=OWN)] == ["Pets"]


def test_another_encoder(mini_lm):
    usual, other = (lexspan.suggest(RENT, encoder=encoder)[0] for encoder in (None, mini_lm))
    assert usual.label == other.label == HOUSING
    assert usual.score != other.score


@pytest.mark.parametrize("labels", [None, {HOUSING: "Renting a home."}])
def test_no_highlight_is_a_lone_stop_or_linking_word(labels):
    text = "However, the landlord . . . will not say . . . Sin embargo, the rent is paid. But. ;"
    for threshold in None, 0, 1 if labels else 0.4:
        found = texts(lexspan.highlight(text, HOUSING, labels=labels, threshold=threshold))
        assert found
        assert not {one.strip(" .,;") for one in found} & {"", "However", "Sin embargo", "But"}


def test_an_unknown_label_goes_by_its_name(caplog):
    assert max(lexspan.highlight(STORY, "housing"), key=lambda found: found.score).text == RENT
    assert f"the nearest that it knows: {HOUSING!r}" in caplog.text


def test_evidence_is_found_far_into_a_text_with_no_stops():
    text = "the weather was fine and we walked " * 150 + RENT
    assert lexspan.highlight(text, HOUSING)[-1].text.endswith("evict me from the flat")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(OWN)),
        ("a.toml", "".join(f'{label} = "{meaning}"\n' for label, meaning in OWN.items())),
        ("a.csv", "Our labels\nLABEL;Description\n" + "".join(f"{a};{b}\n" for a, b in OWN.items())),
    ],
)
def test_a_file_of_labels(in_process, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    (tmp_path / "a.txt").write_text("Good morning. The airline lost my suitcase.")
    line = json.loads(in_process("highlight", "a.txt", "--labels", name, "--top", 1, "--format", "jsonl"))
    assert (line["label"], [span["text"] for span in line["spans"]]) == ("Travel", ["The airline lost my suitcase."])
    assert line["score"] > 0.5


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", "{}", "needs from 1 to"),
        ("a.json", '{"Pets": 1}', "the description of 'Pets' must be text"),
        ("a.toml", "Pets", "broken TOML"),
        ("a.csv", "label,description\nPets,Dogs\nPets,Cats", "two descriptions"),
        ("a.docx", "", "must be named"),
    ],
)
def test_a_bad_file_of_labels(in_process, tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    assert message in in_process("highlight", "-", "--labels", name, fails=True)


@pytest.mark.parametrize(
    "options",
    [
        {"top": 0},
        {"top": "3"},
        {"labels": ["Pets"]},
        {"labels": {" ": "Dogs"}},
        {"label_threshold": 2},
        {"urgent": ["housing"]},
        {"urgent": HOUSING},
    ],
)
def test_bad_arguments(options):
    with pytest.raises(lexspan.LexspanError, match="must"):
        lexspan.suggest(STORY, **options)


@settings(max_examples=25)
@given(text=any_text)
def test_offset_promises(text):
    found = lexspan.highlight(text, "Pets", labels=OWN, threshold=0)
    assert all(text[h.start : h.end] == h.text == h.text.strip() != "" and 0 <= h.score <= 1 for h in found)
    assert all(first.end <= second.start for first, second in pairwise(found))


def test_without_the_model_or_the_network_the_error_says_so(tmp_path):
    environment = os.environ | {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    done = subprocess.run([sys.executable, "-m", "lexspan", "highlight", "-"], env=environment, capture_output=True)
    assert done.returncode == 1
    assert b"did not come from Hugging Face" in done.stderr


def test_in_a_contract_a_highlight_is_a_whole_clause():
    labels = {
        "Law": "Which country's law governs the contract.",
        "Ending": "A party may terminate the contract by giving notice.",
        "Insurance": "A party must maintain insurance.",
    }
    found = {one.label: texts(one.highlights) for one in lexspan.suggest(NDA, labels=labels)}
    assert found == {"Law": [LAW], "Ending": [ENDING]}


def test_a_request_in_a_language_that_the_areas_were_not_fitted_for_is_named(in_process, write_jsonl, caplog):
    dutch = "Mijn verhuurder wil de borg niet terugbetalen, en ik weet niet wat ik nu moet doen om het geld te krijgen."
    write_jsonl("a.jsonl", [{"text": dutch}, {"text": STORY}])
    records = list(map(json.loads, in_process("highlight", "a.jsonl", "--top", 1, "--format", "jsonl").splitlines()))
    assert "Dutch" in records[0]["warnings"][0] and "warnings" not in records[1]
    caplog.clear()
    lexspan.suggest(dutch)
    assert "Dutch" in caplog.text
