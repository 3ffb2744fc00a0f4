"""Sorting requests into the bundled areas. The requests are model-written."""

import json
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from conftest import require_hub

import lexspan
from lexspan import Suggestion, needs_person
from lexspan.evidence.areas.alarm import alarms
from lexspan.evidence.encoding.embedder import MULTILINGUAL
from lexspan.evidence.encoding.subwords import Vocabulary
from lexspan.evidence.encoding.unigrams import quick_vocabulary
from lexspan.pipeline.loading import embedder
from lexspan.text.words import Words

HOUSING, SAFETY = "Housing and residential tenancies", "Personal safety"
RENT = "The landlord has doubled the rent. The lease ends in May. The oven has been broken for weeks. Can he evict us?"


@pytest.fixture(scope="module", autouse=True)
def encoder():
    require_hub("ibm-granite/granite-embedding-107m-multilingual")


def labels(text, **options):
    return [one.label for one in lexspan.suggest(text, **options)]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Mein Antrag auf Asyl wurde abgelehnt.", "Migration"),
        ("I am being sued in small claims court.", "Litigation and dispute resolution"),
        ("Mi jefa no me paga el sueldo.", "Employees and volunteers"),
        ("Mon propriétaire réclame des loyers déjà payés.", HOUSING),
        ("Mio fratello vuole tutta l'eredità.", "Wills, estates and probate"),
        ("As Finanças cobram-me um imposto que já paguei.", "Tax"),
    ],
)
def test_each_language_gets_its_area_alone(text, label):
    assert labels(text) == labels(unicodedata.normalize("NFD", text)) == [label]


@pytest.mark.parametrize(
    "line",
    [
        "Last week my boyfriend choked me.",
        "Mein Freund verprügelt mich.",
        "Mi novio dijo que va a matarme.",
        "Mon compagnon me frappe.",
        "Il mio ragazzo mi ha picchiata.",
        "Meu namorado me espancou.",
    ],
)
def test_one_line_of_danger_in_a_long_story_is_enough(line):
    text = f"{RENT} {RENT} {line} {RENT}"
    found = {one.label: [x.text for x in one.highlights] for one in lexspan.suggest(text)}
    assert HOUSING in found
    assert found[SAFETY]
    assert all(phrase in line for phrase in found[SAFETY])
    assert SAFETY in labels(text, label_threshold=1)
    assert labels(text, top=1) == [SAFETY]
    assert needs_person(lexspan.suggest(text))


def test_a_line_of_danger_with_no_cue_word_is_not_lost_in_a_long_story():
    line = "She has poured petrol on the porch while I slept."
    (alarm,) = alarms(lexspan.Document(f"{RENT} {RENT} {line} {RENT}"))
    assert alarm.kind in ("danger", "possible_danger")
    assert any(phrase.text in line for phrase in alarm.highlights)


def test_the_evidence_is_a_phrase():
    text = "We moved out in May after four years, and now the landlord is keeping our deposit, which seems unfair."
    phrase = max(lexspan.highlight(text, HOUSING), key=lambda phrase: phrase.score)
    assert phrase.text.endswith("keeping our deposit")
    assert len(phrase.text.split()) <= 6


@pytest.mark.parametrize(
    ("text", "kinds", "words"),
    [
        ("My husband choked me last night and says he will kill me. I want a divorce.", ["danger"], "choked me"),
        ("I am being deported on Monday.", ["deadline"], "on Monday"),
        ("I was sued over a debt, and my answer is due tomorrow.", ["deadline"], "due tomorrow"),
        ("Unsere Wohnung wird übermorgen geräumt.", ["deadline"], "übermorgen"),
        ("My landlord wants to evict me. Please call me.", [], ""),
        ("I was fired last Friday.", [], ""),
        ("My landlord says he will evict us.", [], ""),
        (" ", [], ""),
    ],
)
def test_an_alarm_has_its_kind_and_its_words(text, kinds, words):
    raised = alarms(lexspan.Document(text))
    assert [alarm.kind for alarm in raised] == kinds
    assert all(any(words in phrase.text for phrase in alarm.highlights) for alarm in raised)
    assert not {"Possible danger", "Near deadline"} & set(labels(text, label_threshold=0))


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("I am out on bail.", "Criminal law"),
        ("My son was expelled from school.", "Public and administrative law"),
        ("They stopped my unemployment benefits.", "Public and administrative law"),
    ],
)
def test_areas_that_their_names_do_not_give_away(text, label):
    assert labels(text)[0] == label
    assert HOUSING not in labels(text)


def test_another_label_can_be_urgent():
    text, label = f"{RENT} {RENT} Also my papers for staying in the country run out.", "Migration"
    usual, urgent = ({x.label: x for x in lexspan.suggest(text, top=32, urgent=named)} for named in ([], [label]))
    assert urgent[label].score > usual[label].score
    assert all(phrase.start >= 2 * len(RENT) for phrase in urgent[label].highlights)
    assert urgent[HOUSING] == usual[HOUSING]


def test_the_cut_off_of_labels():
    assert "Insurance" not in labels("It is small claims.")
    assert labels(RENT) == [HOUSING]
    assert len(labels(RENT, label_threshold=0)) == 32


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ({}, True),
        ({HOUSING: 0.6, "Tax": 0.55}, True),
        ({HOUSING: 0.9, "Tax": 0.55}, False),
        ({HOUSING: 0.9, SAFETY: 0.5}, True),
        ({HOUSING: 0.9, SAFETY: 0.2}, False),
        ({HOUSING: 0.9, "Migration": 0.6}, True),
    ],
)
def test_who_needs_a_person(scores, expected):
    assert needs_person([Suggestion(*pair, []) for pair in scores.items()], urgent=["Migration"]) is expected


def test_who_needs_a_person_is_asked_of_one_text_in_any_letter_case():
    found = [Suggestion("Migration", 0.9, [])]
    assert needs_person(found, urgent=["migration"])
    with pytest.raises(lexspan.LexspanError, match="one text"):
        needs_person([found])


def test_a_request_with_no_span_keeps_a_record(in_process, write_jsonl):
    data = write_jsonl("a.jsonl", [{"id": "a", "text": ""}, {"id": "b", "text": "he hit me again"}])
    rows = map(json.loads, in_process("highlight", data, "--rows").splitlines())
    assert [(row["document_id"], row["needs_person"]) for row in rows] == [("a", True), ("b", True)]
    in_process("highlight", data, "--rows", "-o", "out.parquet")


def test_each_output_says_who_needs_a_person(in_process, write_jsonl):
    data = write_jsonl("a.jsonl", [{"id": "a", "text": RENT}, {"id": "b", "text": "he hit me again"}])
    rows = map(json.loads, in_process("highlight", data, "--format", "jsonl").splitlines())
    assert [(row["label"], row["needs_person"]) for row in rows] == [(HOUSING, False), (SAFETY, True)]
    assert in_process("highlight", data).count("Needs a person (danger)") == 1
    assert in_process("highlight", data, "--urgent", HOUSING).count("Needs a person") == 2
    report = in_process("highlight", data, "--format", "html")
    assert report.count("Needs a person") == 1
    assert "can miss danger" in report
    assert "needs_person" not in in_process("highlight", data, "--label", HOUSING, "--format", "jsonl")
    assert "for suggesting" in in_process("highlight", data, "--label", HOUSING, "--urgent", HOUSING, fails=True)


def test_many_texts_and_plain_dicts():
    found = lexspan.suggest(text for text in [RENT, "", "he hit me again"])
    assert found == [lexspan.suggest(RENT), [], lexspan.suggest("he hit me again")]
    label, score, (mark,) = found[2][0]
    place = {"start": mark.start, "end": mark.end, "text": mark.text, "citation": None, "pages": []}
    marks = [place | {"label": label, "score": mark.score}]
    assert json.loads(json.dumps(found[2][0].to_dict())) == {"label": SAFETY, "score": score, "highlights": marks}
    for wrong in b"rent", None, [RENT, 7]:
        with pytest.raises(lexspan.LexspanError, match="must be a str"):
            lexspan.suggest(wrong)


def test_pytorch_is_not_imported():
    program = "import sys, lexspan; print(lexspan.suggest('I was fired.')[0].label, 'torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "Employees and volunteers False\n"


def test_the_quick_vocabulary_cuts_as_the_whole_tokenizer_does():
    folder = embedder(require_hub(MULTILINGUAL), None).folder
    quick, whole = quick_vocabulary(folder), Vocabulary.saved(folder)
    lines = (Path(__file__).parents[1] / "training/areas/short.jsonl").read_text("utf-8").splitlines()
    texts = [json.loads(line)["text"] for line in lines[::10]]
    assert type(quick) is not type(whole)
    assert (quick.opening, quick.closing) == (whole.opening, whole.closing)
    for text in *texts, " ".join(texts), "U.S. cafe\u0301 ﬁn ½ 房东 Ωμέγα 🙂🙂 \U00013000x\u200b \ud800", "\u200b":
        assert quick.encode(Words(text)) == whole.encode(Words(text))


def test_an_eviction_is_no_threat_to_safety():
    assert labels((Path(__file__).parents[1] / "examples/request.txt").read_text("utf-8")) == [HOUSING]
