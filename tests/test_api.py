"""The JSON API of a real server."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import pytest
import requests
from files import column, pdf
from server import serving

MODEL = Path(__file__).with_name("models") / "evidence-default-format-1"
STORY = "the fee follows article 4 the rent is due"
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
    request = {"text": extracted["text"], "page_starts": extracted["page_starts"], "max_size": 20}
    spans = requests.post(f"{url}/v1/chunk", json=request).json()["spans"]
    assert [(span["text"], span["pages"]) for span in spans] == [
        ("He paid the rent.", [1]),
        ("She left the flat.", [2]),
    ]


def test_highlight(url):
    assert "money" in requests.get(f"{url}/v1/labels").json()["labels"]
    (result,) = requests.post(f"{url}/v1/highlight", json={"text": STORY, "label": "money"}).json()["results"]
    assert "the rent is due" in [span["text"] for span in result["spans"]]
    assert requests.post(f"{url}/v1/highlight", json={"text": ""}).json() == {"results": []}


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
        assert requests.get(f"{url}/health").json()["status"] == "ok"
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
