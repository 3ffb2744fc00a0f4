import gzip
import json
import lzma
import os
import subprocess
import sys

import pytest

TEXT = "Die Kündigung kostet 5 € und ist\nnach § 623 BGB „nichtig“. Die Klage hat Erfolg.\n"
LINES = "Die Kündigung kostet 5 € und ist nach § 623 BGB „nichtig“.\nDie Klage hat Erfolg.\n"
RECORD = json.dumps({"id": 7, "text": TEXT, "court": "AG Köln"}, ensure_ascii=False) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize(("name", "content"), [("a.txt", TEXT), ("a.jsonl", f"\n{RECORD}\n")])
def test_encodings_and_line_ends(lexspan_command, tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content.replace("\n", "\r\n").encode(encoding))
    assert lexspan_command("split", name) == LINES


@pytest.mark.parametrize(
    "data",
    [TEXT.encode(), RECORD.encode(), gzip.compress(RECORD.encode("utf-16")), lzma.compress(RECORD.encode())],
    ids=range(4),
)
def test_standard_input(lexspan_command, data):
    assert lexspan_command("split", "-", stdin=data) == LINES


def test_json_lines_keep_other_keys_and_count_in_the_text_given(lexspan_command):
    result = json.loads(lexspan_command("split", "-", "--format", "jsonl", stdin=RECORD.encode()))
    assert result == json.loads(RECORD) | {"spans": [{"start": 0, "end": 58}, {"start": 59, "end": 80}]}


def test_offsets_in_a_file_skip_the_bom_and_count_crlf_as_two(lexspan_command, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbfHe paid.\r\nShe left.")
    assert json.loads(lexspan_command("split", "a.txt", "--format", "jsonl")) == {
        "id": "a.txt",
        "text": "He paid.\r\nShe left.",
        "spans": [{"start": 0, "end": 8}, {"start": 10, "end": 19}],
    }


def test_an_empty_file_has_no_sentences(lexspan_command, tmp_path):
    (tmp_path / "a.txt").touch()
    assert lexspan_command("split", "a.txt") == ""


def test_a_lone_surrogate_survives(lexspan_command):
    output = lexspan_command("split", "-", "--format", "jsonl", stdin=rb'{"text": "a \ud83d b"}')
    assert json.loads(output)["text"] == "a \ud83d b"


def test_folder(lexspan_command, tmp_path):
    (tmp_path / "in/sub").mkdir(parents=True)
    for name, text in {"B.TXT": "He paid.", "sub/a.txt": "She left.", ".hidden.txt": "No.", "c.png": "No."}.items():
        (tmp_path / "in" / name).write_text(text)
    assert lexspan_command("split", "in") == "He paid.\n\nShe left.\n"


def test_options(lexspan_command):
    text = b"1. El juez lo firma. Luego lo publica."
    assert lexspan_command("split", "-", "--convention", "corpus", stdin=text).count("\n") == 3
    assert lexspan_command("split", "-", "--abbreviation", "firma.", stdin=text).count("\n") == 1


def test_the_output_name_chooses_the_format(lexspan_command, tmp_path):
    lexspan_command("split", "-", "-o", "out.jsonl.gz", stdin=RECORD.encode())
    assert len(json.loads(gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()))["spans"]) == 2


def test_each_line_is_answered_before_the_next_is_read():
    command = [sys.executable, "-m", "lexspan", "split", "-", "--format", "jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for _ in range(2):
            process.stdin.write(RECORD.encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == 7


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b"\x7fELF\r\n\0\0", "a.txt: not plain text"),
        ("a.pdf", b"%PDF-1.4\n", "a.pdf: damaged PDF"),
        ("a.txt", b"\x01\x02caf\xe9", "a.txt: not plain text"),
        ("a.txt", b"\xef\xbb\xbfcaf\xe9", "a.txt: not plain text, or damaged utf-8"),
        ("a.txt", TEXT.encode("utf-16")[:-1], "a.txt: not "),
        ("a.jsonl", b'\n\n{"text": "cut', "a.jsonl:3: broken JSON"),
        ("a.jsonl", b"[" * 100_000, "a.jsonl:1: broken JSON"),
        ("a.jsonl", b"1", "a.jsonl:1: expected one JSON object"),
        ("a.jsonl", b'{"body": "Fine."}', "a.jsonl:1: needs a string under 'text'"),
        ("a.jsonl.gz", gzip.compress(RECORD.encode())[:-12], "a.jsonl.gz: damaged compressed file"),
    ],
    ids=range(10),
)
def test_bad_input_leaves_the_output_as_it_was(lexspan_command, tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    (tmp_path / "out").write_text("earlier")
    assert message in lexspan_command("split", name, "-o", "out", fails=True)
    assert (tmp_path / "out").read_text() == "earlier"
    assert {path.name for path in tmp_path.iterdir()} == {name, "out"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: no such file"),
        (["empty"], "empty: no .txt"),
        (["a.txt", "-o", "a.txt"], "would replace an input"),
        (["a.txt", "-o", "missing/out.txt"], "no such folder"),
        (["a.txt", "-o", "."], "would mix with the input"),
        (["a.txt", "--model", "empty"], "empty: not a model folder"),
        (["a.txt", "--format", "xml"], "invalid choice"),
        (["huge.txt"], "huge.txt: it has more than 500 MB; --max-file-size raises"),
    ],
)
def test_bad_arguments(lexspan_command, tmp_path, arguments, message):
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.txt").write_text("He paid.")
    (tmp_path / "huge.txt").touch()
    os.truncate(tmp_path / "huge.txt", 500_000_001)
    assert message in lexspan_command("split", *arguments, fails=True)
