"""The ways in which a shell, a folder or a damaged file could make a batch lose something."""

import gzip
import json
import lzma
import os
import pty
import shlex
import subprocess

import pytest
from batches import LEXSPAN

ESCAPES = "\x1b]0;title\x07\x9b2J"


@pytest.fixture
def shell(tmp_path):
    def run(line, prefix=""):
        command = line.replace("lexspan", prefix + shlex.join(LEXSPAN))
        return subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    (tmp_path / "a.txt").write_text("He paid. She left.")
    return run


def test_a_redirected_output_is_not_read(shell, tmp_path):
    assert shell("lexspan split . --format jsonl > out.jsonl").returncode == 0
    assert json.loads((tmp_path / "out.jsonl").read_text())["id"] == "a.txt"
    assert "out.jsonl: the output would replace an input" in shell("lexspan split . --format jsonl >> out.jsonl").stderr


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/dev/fd/3", "link"])
def test_an_open_file_is_added_to(shell, tmp_path, name):
    shell(f"ln -s /dev/stdout link; echo Earlier. > all; (lexspan split a.txt -o {name} 3>&1; echo Later.) >> all")
    assert (tmp_path / "all").read_text() == "Earlier.\nHe paid.\nShe left.\nLater.\n"


@pytest.mark.parametrize("line", ["- -o a.txt < a.txt", "/dev/stdin -o a.txt < a.txt", "a.txt >> a.txt"])
def test_an_input_is_never_written_to(shell, tmp_path, line):
    assert "would replace an input" in shell(f"lexspan split {line}").stderr
    assert (tmp_path / "a.txt").read_text() == "He paid. She left."


def test_an_output_keeps_its_permissions_and_a_read_only_one_is_refused(shell, tmp_path):
    output = tmp_path / "[2024] UKSC.txt"
    output.touch(0o600)
    assert shell(f"lexspan split a.txt -o '{output.name}'").returncode == 0
    assert output.stat().st_mode & 0o777 == 0o600
    output.chmod(0o400)
    assert "read-only" in shell(f"echo Other. | lexspan split - -o '{output.name}'").stderr
    assert output.read_text() == "He paid.\nShe left.\n"
    assert {path.name for path in tmp_path.iterdir()} == {"a.txt", output.name}


def test_the_output_is_compressed_as_its_name_says(shell, tmp_path):
    shell("lexspan split a.txt -o x.jsonl.xz")
    assert json.loads(lzma.decompress((tmp_path / "x.jsonl.xz").read_bytes()))["id"] == "a.txt"
    assert "cannot be written as .zst" in shell("lexspan split a.txt -o x.jsonl.zst").stderr


def test_links_are_followed_once_and_what_cannot_be_reached_is_named(shell):
    shell("mkdir in in/locked far; cp a.txt far; cp a.txt in/locked; chmod 0 in/locked")
    shell("ln -s ../far in/linked; ln -s ../in in/loop; ln -s nowhere in/dangling")
    unprivileged = "setpriv --bounding-set=-dac_override,-dac_read_search " if os.geteuid() == 0 else ""
    done = shell("lexspan split in --format jsonl", unprivileged)
    shell("chmod 700 in/locked")
    assert (done.returncode, json.loads(done.stdout)["id"]) == (3, "in/linked/a.txt")
    for message in "in/locked: Permission denied", "in/dangling: this link leads nowhere", "in/loop: skipped":
        assert message in done.stderr
    assert "would mix with the input in/linked" in shell("lexspan split in -o far/out/").stderr


@pytest.mark.parametrize("packer", [gzip, lzma])
def test_a_cut_file_gives_its_whole_lines(shell, tmp_path, packer):
    lines = "".join(json.dumps({"text": f"The fee is {n}."}) + "\n" for n in range(3000))
    last = json.dumps({"text": " ".join(str(n**5) for n in range(200))})
    (tmp_path / "cut.jsonl").write_bytes(packer.compress((lines + last).encode())[:-60])
    done = shell("lexspan split cut.jsonl")
    assert (done.returncode, done.stdout.count("The fee")) == (3, 3000)
    assert "cut.jsonl: damaged compressed file" in done.stderr


@pytest.mark.parametrize(("name", "content"), [("cases.jsonl", '{"text": "One."}'), ("cases.csv", "text\nOne.")])
def test_files_of_one_name_give_different_ids(shell, tmp_path, name, content):
    names = [f"in/2023/{name}", f"in/2024/{name}", f"old/2024/{name}", f"in/other-{name}"]
    for path in map(tmp_path.joinpath, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    records = map(json.loads, shell(f"lexspan split {' '.join(names)} --format jsonl").stdout.splitlines())
    assert [record["id"].split(":")[0] for record in records] == [f"2023/{name}", *names[1:3], f"other-{name}"]


@pytest.mark.parametrize("flags", ["", "--format jsonl", "--format csv", "--format html", "-o /dev/stdout"])
def test_no_escape_code_reaches_a_terminal(tmp_path, flags):
    (tmp_path / f"{ESCAPES}.txt").write_text(f"Seen{ESCAPES}.")
    (tmp_path / f"{ESCAPES}.png").touch()
    (tmp_path / f"{ESCAPES}.pdf").touch()
    screen, terminal = pty.openpty()
    command, settings = [*LEXSPAN, "split", ".", *flags.split()], os.environ | {"NO_COLOR": "1"}
    with subprocess.Popen(command, cwd=tmp_path, stdout=terminal, stderr=terminal, env=settings):
        os.close(terminal)
        shown = subprocess.run("cat", stdin=screen, capture_output=True, text=True).stdout  # until the terminal closes
    os.close(screen)
    assert "Seen" in shown
    assert not set("\x1b\x07\x9b") & set(shown)


def test_no_escape_code_goes_through_a_pipe(shell, tmp_path):
    (tmp_path / "a.txt").write_text(f"Seen{ESCAPES}.")
    assert shell("lexspan split a.txt | cat").stdout == "Seen\\u001b]0;title\\u0007\\u009b2J.\n"
    line = shell("lexspan split a.txt --format jsonl | cat").stdout
    assert line.isascii()
    assert json.loads(line)["text"] == f"Seen{ESCAPES}."


def test_no_escape_code_in_a_language_reaches_a_report(in_process, write_jsonl):
    write_jsonl("gold.jsonl", [{"text": "One.", "lang": f"de{ESCAPES}", "spans": [{"start": 0, "end": 4}]}])
    report = in_process("evaluate", "sentences", "gold.jsonl")
    assert "title" in report
    assert not set("\x1b\x07\x9b") & set(report)
