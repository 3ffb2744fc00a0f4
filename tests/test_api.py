"""The JSON API of a real server."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import pytest
import requests
from pdfs import column, pdf
from server import MODEL, STORY, serving

TOKEN = "correct-horse-battery"


@pytest.fixture(scope="module")
def url():
    with serving("--model", MODEL, "--max-request-size", 1) as address:
        yield address


def test_offsets_are_code_points(url):
    assert requests.post(f"{url}/v1/split", json={"text": "😞 He paid. She left."}).json() == {
        "spans": [{"start": 0, "end": 10, "text": "😞 He paid."}, {"start": 11, "end": 20, "text": "She left."}]
    }
    assert "code points" in requests.get(f"{url}/openapi.json").json()["info"]["description"]


def test_a_file_is_extracted_and_chunked_with_its_pages(url):
    extracted = requests.post(
        f"{url}/v1/extract", pdf(column("He paid the rent."), column("She left the flat."))
    ).json()
    spans = requests.post(f"{url}/v1/chunk", json=extracted | {"max_size": 20}).json()["spans"]
    assert [(span["text"], span["pages"]) for span in spans] == [
        ("He paid the rent.", [1]),
        ("She left the flat.", [2]),
    ]


def test_chunks_follow_the_clients_own_cuts(url):
    body = {"text": " He said no then left. It rained all day. ", "max_size": 31}
    spans = requests.post(f"{url}/v1/chunk", json=body | {"sentence_starts": [11]}).json()["spans"]
    assert [span["text"] for span in spans] == ["He said no", "then left. It rained all day."]
    refusal = requests.post(f"{url}/v1/chunk", json=body | {"sentence_starts": [11, 99]}).json()
    assert "must lie in the text" in refusal["detail"]


def test_a_citation_names_none_one_or_several_units(url):
    text = "".join(f"Article {n}\nRent\n\n(a) It is due.\n\n(b) It is paid.\n\n" for n in (1, 2))
    units = requests.post(f"{url}/v1/outline", json={"text": text}).json()["units"]
    cases = {"art 3": [], "art. 2 (b)": ["Article 2(b)"], "(a)": ["Article 1(a)", "Article 2(a)"]}
    for citation, named in cases.items():
        found = requests.post(f"{url}/v1/find", json={"text": text, "citation": citation}).json()["units"]
        assert [units[index]["citation"] for index in found] == named


def test_a_guess_at_the_encoding_is_told_to_the_client(url):
    extracted = requests.post(f"{url}/v1/extract", "La rescisión del año.".encode("cp1252")).json()
    assert "not UTF-8" in extracted["warnings"][0]
    assert len(extracted["warning_codes"]) == 1


def test_highlight(url):
    assert "money" in requests.get(f"{url}/v1/labels").json()["labels"]
    (result,) = requests.post(f"{url}/v1/highlight", json={"text": STORY, "label": "money"}).json()["results"]
    assert "the rent is due" in [span["text"] for span in result["spans"]]
    empty = requests.post(f"{url}/v1/highlight", json={"text": ""}).json()
    assert (empty["results"], empty["needs_person"], empty["reasons"][0]["code"]) == ([], True, "unclear_area")


def test_danger_needs_a_person_whatever_the_model(url):
    answer = requests.post(f"{url}/v1/highlight", json={"text": f"{STORY} My husband choked me last night."}).json()
    assert (answer["needs_person"], answer["reasons"][0]["code"]) == (True, "danger")
    assert "choked" in answer["reasons"][0]["spans"][0]["text"]


def suggested(url, **fields):
    """The labels, and whether a person is needed."""
    answer = requests.post(f"{url}/v1/highlight", json={"text": STORY, **fields}).json()
    return [result["label"] for result in answer["results"]], answer["needs_person"]


def test_label_threshold_sets_which_labels_apply(url):
    assert suggested(url) == (["money"], False)
    assert suggested(url, label_threshold=0) == (["money", "court process"], False)
    assert suggested(url, label_threshold=1) == ([], True)


def test_an_urgent_label_that_applies_needs_a_person_and_passes_any_threshold(url):
    assert suggested(url, urgent=["money"]) == (["money"], True)
    assert suggested(url, urgent=["money"], label_threshold=1) == (["money"], True)
    assert suggested(url, urgent=["court process"]) == (["money"], False)


@pytest.mark.parametrize(
    ("path", "options", "status", "cause"),
    [
        ("split", {"json": {"text": 5}}, 422, "body.text"),
        ("split", {"json": {"text": "\ud800"}}, 422, "body.text"),
        ("split", {"json": {"text": "", "lang": "de"}}, 422, "body.lang"),
        ("split", {"data": "{", "headers": {"Content-Type": "application/json"}}, 422, "JSON"),
        ("split", {"data": "He paid."}, 422, "application/json"),
        ("split", {"json": {"text": "x" * 10**6}}, 413, "at most 1 MB"),
        ("extract", {"data": iter([b"x" * 10**5] * 11)}, 413, "at most 1 MB"),
        ("extract", {"data": b"%PDF-1.4"}, 422, "damaged PDF"),
        ("highlight", {"json": {"text": "", "label": "rent"}}, 422, "no label 'rent'"),
        ("highlight", {"json": {"text": "", "urgent": ["rent"]}}, 422, "an urgent label must be"),
        ("highlight", {"json": {"text": "", "urgent": "money"}}, 422, "body.urgent"),
        ("highlight", {"json": {"text": "", "label_threshold": 1.5}}, 422, "body.label_threshold"),
        ("highlight", {"json": {"text": "", "label": "money", "urgent": ["money"]}}, 422, "for suggesting"),
        ("highlight", {"json": {"text": "", "label": "money", "label_threshold": 0}}, 422, "for suggesting"),
        ("sheet/columns", {"data": b"PK\x03\x04"}, 422, "damaged"),
        ("sheet/texts", {"data": "a,b\n1,2"}, 422, "column 'text'"),
        ("sheet/texts", {"data": "text\n" + "a\n" * 10_001}, 422, "more than 10,000 rows"),
        ("split", {"json": {"text": ""}, "headers": {"Host": "other.example"}}, 400, "Host"),
        ("extract", {"data": "x", "headers": {"Origin": "http://other.example"}}, 403, "Origin"),
    ],
)
def test_a_refusal_names_its_cause(url, path, options, status, cause):
    response = requests.post(f"{url}/v1/{path}", **options)
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_a_full_queue_refuses_and_holds_up_nothing_else(url):
    def highlight():
        return requests.post(f"{url}/v1/highlight", json={"text": f"{STORY} " * 1500}).status_code

    with ThreadPoolExecutor(16) as pool:
        asked = [pool.submit(highlight) for _ in range(16)]
        assert next(x for x in as_completed(asked) if x.result() == 429)
        assert requests.post(f"{url}/v1/split", json={"text": STORY}).ok
        assert requests.get(f"{url}/health").ok
        assert not all(x.done() for x in asked)
    assert {x.result() for x in asked} == {200, 429}


def test_beyond_loopback_it_needs_a_token(lexspan_command):
    assert "LEXSPAN_TOKEN" in lexspan_command("serve", "--host", "0.0.0.0", fails=True)
    with serving("--allow-host", "Desk.example", LEXSPAN_TOKEN=TOKEN) as url:

        def status(token):
            headers = {"Authorization": f"Bearer {token}", "Host": "desk.example"}
            return requests.post(f"{url}/v1/split", json={"text": ""}, headers=headers).status_code

        assert (status("wrong"), status(TOKEN), requests.get(f"{url}/health").status_code) == (401, 200, 200)


def test_schemathesis_finds_no_fault(url, tmp_path):
    checks = "not_a_server_error,response_schema_conformance,status_code_conformance,content_type_conformance"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json", "--checks", checks]
    done = subprocess.run([*command, "--seed", "0", "-n", "25"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_outline_and_a_files_warnings(url):
    request = {"text": "Article 1\n\n(a) Pay it.\n\n(b) Go now.", "warnings": ["page 2 <b>"], "report": True}
    outline = requests.post(f"{url}/v1/outline", json=request).json()
    assert [unit["parent"] for unit in outline["units"]] == [None, 0, 0]
    assert outline["warnings"] == ["page 2 <b>"]
    assert outline["warning_codes"] == ["other"]
    coded = requests.post(f"{url}/v1/outline", json=request | {"warning_codes": ["damaged"]}).json()
    assert coded["warning_codes"] == ["damaged"]
    assert "page 2 &lt;b&gt;" in outline["report"]
    assert requests.post(f"{url}/v1/chunk", json=request).json()["spans"][0]["citation"] == "Article 1"


def test_the_pages_files_keep_their_types_whatever_the_system_says(tmp_path):
    (tmp_path / "mime.types").write_text("text/plain js css html\n")
    registry = f"import mimetypes; mimetypes.knownfiles[:] = [{str(tmp_path / 'mime.types')!r}]"
    (tmp_path / "sitecustomize.py").write_text(registry)
    types = {"": "html", "report.css": "css", "static/page.css": "css", "static/page.js": "javascript"}
    with serving(PYTHONPATH=os.pathsep.join([str(tmp_path), *sys.path])) as url:
        for path, subtype in types.items():
            assert requests.get(f"{url}/{path}").headers["Content-Type"] == f"text/{subtype}; charset=utf-8"


@pytest.mark.parametrize(
    "table",
    [
        "Intake, May\n\nRef;Story;Group\n007;He paid, late, again, and left.;g\n8;;g\n",
        'Ref,Story,Group\n007,"He paid, late, again, and left.",g\n8,,g\n',
        "Ref\tStory\tGroup\r\n007\tHe paid, late, again, and left.\tg\r\n8\t\tg\r\n",
    ],
)
def test_a_sheets_columns_and_texts(url, table):
    columns = requests.post(f"{url}/v1/sheet/columns?name=a.csv", table).json()["columns"]
    assert [column["name"] for column in columns] == ["Ref", "Story", "Group"]
    found = requests.post(f"{url}/v1/sheet/texts?name=a.csv&column=Story", table).json()
    assert found["texts"] == [{"id": "007", "text": columns[1]["example"], "group": "g"}]
    assert "left out, as it has no text" in found["warnings"][0]


def test_a_sheet_with_no_header_keeps_its_first_row(url):
    texts = ["My landlord kept the bond.", "I was dismissed on Friday.", "My visa ran out."]
    [column] = requests.post(f"{url}/v1/sheet/columns", "\n".join(texts)).json()["columns"]
    found = requests.post(f"{url}/v1/sheet/texts", "\n".join(texts), params={"column": column["name"]}).json()
    assert [row["text"] for row in found["texts"]] == texts


def test_a_sheet_of_one_column(url):
    columns = requests.post(f"{url}/v1/sheet/columns", 'Story\n"He paid, late."\nShe left; he stayed.\nNo.\n').json()
    assert columns == {"columns": [{"name": "Story", "example": "She left; he stayed."}]}


def test_the_outline_and_chunks_have_links(url):
    text = '1. "Rent" means £90.\n2. Subject to clause 3, the Rent is due.\n3. Nothing is due in May.'
    outline = requests.post(f"{url}/v1/outline", json={"text": text}).json()
    assert outline["references"] == [{"start": 35, "end": 43, "target": 2, "is_broken": False}]
    term, use = {"start": 4, "end": 8}, {"start": 49, "end": 53}
    assert outline["definitions"] == [{"start": 3, "end": 20, "term": term, "uses": [use]}]
    chunk = requests.post(f"{url}/v1/chunk", json={"text": text, "max_size": 45, "links": True}).json()["spans"][1]
    assert chunk["refers_to"] == [{"start": 62, "end": 87, "citation": "3"}]
    assert chunk["definitions"] == [{"start": 3, "end": 20, "term": "Rent"}]
