"""What an import must neither lose nor invent, in each tool's less common shapes."""

import json
import zipfile

import pytest
from test_import import BOND, PAY, TEXT, delimited, edges, result

from lexspan import LexspanError, labelling

SPAN = result("Housing", BOND, *edges(BOND))


@pytest.fixture
def votes(tmp_path):
    """For each text, all who saw it, with the words that they marked for each label that they chose."""

    def read(name, data, **options):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        return {d.text: {x: marked(d, x) for x in d.annotators} for d in labelling.read(tmp_path / name, **options)}

    def marked(document, name):
        return {label: [document.text[a:b] for a, b in spans] for label, spans in document.by(name).items()}

    return read


def task(*results, **data):
    annotations = [{"completed_by": number, "result": [one]} for number, one in enumerate(results, 1)]
    return {"data": data or {"text": TEXT}, "annotations": annotations}


def test_a_refused_span_is_no_vote_for_nothing(votes):
    in_turn = {"value": {"start": "0", "end": "0", "startOffset": 1, "paragraphlabels": ["Debt"]}}
    found = votes("a.json", [task(result("Work", PAY, 500, 511), result("", PAY, *edges(PAY)), in_turn)])
    assert found == {TEXT: {"1": {"Work": []}, "3": {"Debt": []}}}


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (task({"type": "choices", "value": {"choices": ["Work"]}}), "1"),
        (task({"type": "taxonomy", "value": {"taxonomy": [["Civil", "Work"]]}}), "1"),
        ({"text": TEXT, "annotation_id": 1, "annotator": 1, "area": {"choices": ["Work"]}}, "1"),
        ({"text": TEXT, "label": ["Work"]}, "a"),
        ({"text": TEXT, "annotations": [{"label": "Work", "user": 1}]}, "1"),
        ({"text": TEXT, "_input_hash": 1, "accept": ["Work"], "answer": "accept"}, "a"),
        ({"text": TEXT, "_input_hash": 1, "label": "Work", "answer": "accept"}, "a"),
    ],
)
def test_labels_of_a_whole_text(votes, data, name):
    assert votes("a.json", data) == {TEXT: {name: {"Work": []}}}


@pytest.mark.parametrize("tag", ["story", "text", "other"])
def test_the_text_is_the_field_that_results_point_to(votes, tag):
    data = {"text": f"Note: they {BOND}. " * 9, "story": TEXT}
    unmarked = {"data": {"text": "A longer note", "story": "Hello"}, "annotations": []}
    found = votes("a.json", [task(SPAN | {"to_name": tag}, **data), unmarked])
    assert found == {TEXT: {"1": {"Housing": [BOND]}}, "Hello": {}}


def test_results_on_two_fields_give_two_texts(votes):
    reply = result("Work", "Sue", 0, 3) | {"to_name": "reply"}
    found = votes("a.json", [task(SPAN | {"to_name": "story"}, reply, story=TEXT, reply="Sue him.")])
    assert found == {TEXT: {"1": {"Housing": [BOND]}, "2": {}}, "Sue him.": {"1": {}, "2": {"Work": ["Sue"]}}}


@pytest.mark.parametrize("path", ["/data/upload/3/a b.txt", "s3://bucket/a", "https://example.org/a?b", "upload/a.txt"])
def test_a_path_is_no_text(votes, path):
    with pytest.raises(LexspanError, match="holds a path"):
        votes("a.json", [task({"value": {"start": 1, "end": 4, "labels": ["Work"]}}, text=path)])


def test_label_studios_csv(votes):
    header = ["annotation_id", "annotator", "area", "id", "label", "lead_time", "office", "story"]
    rows = [
        [1, "ann", "", 1, json.dumps([SPAN["value"]]), 2.5, "North", TEXT],
        [2, "ben", "Work", 1, "", 3.5, "North", TEXT],
        [3, "ann", "", 2, "", 1.5, "South of the river", "[1] Hello"],
        ["", "", "", 3, "", "", "North", "Unseen"],
    ]
    expected = {TEXT: {"ann": {"Housing": [BOND]}, "ben": {"Work": []}}, "[1] Hello": {"ann": {}}, "Unseen": {}}
    assert votes("a.csv", delimited([header, *rows])) == expected


def test_a_lone_choice_that_looks_like_data_is_named(votes, caplog):
    rows = [{"id": 1, "annotation_id": 1, "annotator": 1, "text": TEXT, "area": "Work"}]
    assert votes("a.json", rows) == {TEXT: {}}
    assert "--column label=area" in caplog.text
    assert votes("a.json", rows, columns={"label": "area"}) == {TEXT: {"1": {"Work": []}}}


def test_prodigys_rejected_span(votes):
    spans = [{"start": 2, "end": 4, "label": "A"}, {"start": 5, "end": 13, "label": "B", "answer": "reject"}]
    assert votes("a.jsonl", {"text": TEXT, "spans": spans, "answer": "accept"}) == {TEXT: {"a": {"A": ["My"]}}}


def test_doccano_warns_of_crlf(votes, caplog):
    votes("a.jsonl", {"text": "Rent\r\nis due", "label": [[0, 4, "A"]]})
    assert "CRLF" not in caplog.text
    line = {"text": "Rent\r\nis due", "label": [[8, 11, "A"]]}
    votes("a.jsonl", line)
    assert "1 spans follow a CRLF" in caplog.text
    assert votes("a.jsonl", line, offsets="graphemes") == {line["text"]: {"a": {"A": ["due"]}}}


@pytest.mark.parametrize(
    ("quote", "start", "span"),
    [
        ("rent", 23, (22, 26)),
        ("is due", "", (15, 21)),
        ("is due", 2, (15, 21)),
        ("ow", "", (31, 33)),
        ("rent", "", None),
    ],
)
def test_a_tables_quote_places_its_span(tmp_path, quote, start, span):
    text = "My parent rent is due rent is now"
    (tmp_path / "a.csv").write_bytes(delimited([["text", "label", "quote", "start"], [text, "A", quote, start]]))
    assert labelling.read(tmp_path / "a.csv")[0].by("a") == {"A": [span] if span else []}


def test_a_table_with_its_own_columns(in_process, votes, caplog):
    rows = [[TEXT, "Work", "ann", *edges(PAY)], [TEXT + " ", "Work", "ben", "", ""], [TEXT, "", "cat", "", ""]]
    expected = {TEXT: {"ann": {"Work": [PAY]}, "cat": {}, "ben": {"Work": []}}}
    assert votes("a.csv", delimited([["Text", "Category", "User", "Begin", "End"], *rows])) == expected
    assert "refused:" not in caplog.text
    titles = {"text": "Anfrage", "label": "Gebiet", "annotator": "Wer", "start": "Von", "end": "Bis"}
    assert votes("a.csv", delimited([titles.values(), *rows], ";"), columns=titles) == expected
    in_process("annotations", "import", "a.csv", "--column", "text=Anfrage", "--column", "label=Gebiet")
    assert "no column names the annotator" in caplog.text
    assert "if one of ['Wer', 'Von', 'Bis'] places it" in caplog.text


def test_offsets_that_cut_words_get_a_warning(votes, caplog):
    votes("a.csv", delimited([["text", "label", "start", "end"], [TEXT, "Work", *edges(PAY, shift=1)]]))
    assert "1 of 1 spans start or end inside a word" in caplog.text


WEBANNO = """#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value
#T_SP=webanno.custom.Doubt|
#T_RL=webanno.custom.Link|kind|BT_webanno.custom.Doubt


#Sentence.id=1
#Text=🙂 Unpaid
#Text=a\\_b.
1-1 0-2 🙂 X _ _ _ _ _
1-2 3-9 Unpaid ADJ Q1[1]|*[2] Work\\_law[1]|Debt[2] _ _ _
1-2.1 5-9 paid _ _ _ * _ _
1-3 10-13 a\\_b X *[2] Debt[2] _ _ _
1-4 13-14 . X *[2] Debt[2] _ _ _

#Text=No no
2-1 15-17 No X *[2]|* Debt[2]|Tax _ _ _
2-2 18-20 no X * Tax _ _ _
"""


def test_webanno(votes, tmp_path):
    content = "".join(x if x[0] == "#" else x.replace(" ", "\t") for x in WEBANNO.splitlines(keepends=True))
    marks = {"Work_law": ["Unpaid"], "Debt": ["Unpaid\na_b. No"], "Tax": ["No", "no"], "Doubt": ["paid"]}
    assert votes("ann.tsv", content.encode()) == {"🙂 Unpaid\na_b. No no": {"ann": marks}}
    with zipfile.ZipFile(tmp_path / "project.zip", "w") as archive:
        archive.writestr("exportedproject.json", "{}")
        for user in "INITIAL_CAS", "ann", "ben":
            archive.writestr(f"annotation/r1.txt/{user}.tsv", content)
    assert [(d.id, d.annotators) for d in labelling.read(tmp_path / "project.zip")] == [("r1.txt", ["ann", "ben"])]
    for user in "cat", "dan":
        (tmp_path / user).mkdir()
        (tmp_path / user / "r1.tsv").write_bytes(content.encode())
    assert labelling.read(tmp_path / "cat", tmp_path / "dan")[0].annotators == ["cat", "dan"]
    with pytest.raises(LexspanError, match="the token 'paid' is not in its sentence"):
        votes("ann.tsv", content.replace("5-9", "4-9").encode())


def test_webanno_with_javas_escapes(votes):
    lines = [r"#Text=\uD83D\uDE42 \"F\u00FCr\" \\u0041", "1-1\t0-2\t🙂\t_", '1-2\t3-8\t"Für"\tWork']
    content = "\n".join(["#FORMAT=WebAnno TSV 3.2", "#T_SP=Area|label", *lines])
    assert votes("ann.tsv", content.encode()) == {'🙂 "Für" \\u0041': {"ann": {"Work": ['"Für"']}}}


PAGE = """<h1>Rent</h1><style>p {}</style><p>The rent &amp;
   the <b>rent</b><!-- note --> rose.<br>It is rent.</p><table><tr><td>More rent</table>"""
SEEN = "Rent\n\nThe rent & the rent rose.\nIt is rent.\n\nMore rent"


@pytest.mark.parametrize(
    ("start", "end", "others", "span"),
    [
        (("/p[1]/b[1]/text()[1]", 0), ("/p[1]/b[1]/text()[1]", 4), {"text": "rent"}, (21, 25)),
        (("/p[1]/text()[3]", 6), ("/p[1]/text()[3]", 10), {"text": "rent"}, (38, 42)),
        (("/p[1]", 4), ("/p[1]", 8), {}, (10, 14)),
        (
            ("/table[1]/tbody[1]/tr[1]/td[1]/text()[1]", 5),
            ("/table[1]/tbody[1]/tr[1]/td[1]/text()[1]", 9),
            {},
            (50, 54),
        ),
        (("/h1[1]/text()[1]", 0), ("/p[1]/text()[1]", 3), {"text": "Rent\\nThe"}, (0, 9)),
        (("/div[1]", 0), ("/div[1]", 4), {"text": "rent", "globalOffsets": {"start": 26, "end": 30}}, (21, 25)),
        (("/div[1]", 0), ("/div[1]", 4), {"text": "rose"}, (26, 30)),
        (("/div[1]", 0), ("/div[1]", 4), {"text": "rent"}, None),
    ],
)
def test_a_span_in_label_studios_html(tmp_path, start, end, others, span):
    value = {"start": start[0], "startOffset": start[1], "end": end[0], "endOffset": end[1], **others}
    marked = task({"to_name": "page", "value": value | {"hypertextlabels": ["Debt"]}}, html=PAGE)
    (tmp_path / "a.json").write_text(json.dumps([marked, task(html="<p>No span &lt;here&gt;</p>")]))
    first, second = labelling.read(tmp_path / "a.json")
    assert (first.text, second.text) == (SEEN, "No span <here>")
    assert list(first.by("1")["Debt"]) == ([span] if span else [])


def test_a_label_is_the_same_however_its_accent_is_encoded(votes):
    marked = task(result("Cong\u00e9", PAY, *edges(PAY)), result("Conge\u0301", PAY, *edges(PAY)))
    assert votes("a.json", [marked])[TEXT] == {"1": {"Cong\u00e9": [PAY]}, "2": {"Cong\u00e9": [PAY]}}


def test_users_that_a_data_frame_wrote_as_decimals_stay_apart(votes):
    annotations = [{"completed_by": 1.0, "result": [SPAN]}, {"completed_by": 2.0, "result": []}]
    assert votes("a.json", {"data": {"text": TEXT}, "annotations": annotations})[TEXT].keys() == {"1", "2"}


@pytest.mark.parametrize(("row", "cause"), [([1, 1, TEXT, '[{"start": 1, "en'], "broken JSON"), (["Total"], "no text")])
def test_a_damaged_row_of_label_studios_csv(votes, row, cause):
    with pytest.raises(LexspanError, match=f"row 2: .*{cause}"):
        votes("a.csv", delimited([["annotation_id", "annotator", "text", "label"], row]))
