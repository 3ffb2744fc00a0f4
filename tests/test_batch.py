"""Many documents: workers, resuming, and documents that fail."""

import json
import os
import resource
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil
import pytest
from batches import CHUNK, LEXSPAN, MODELS, parts_in, wait_for, with_faults

import lexspan


def test_jobs_give_the_same_output(batch):
    command, expected = batch
    assert len({json.loads(line)["id"] for line in expected.splitlines()}) == 3000
    assert subprocess.check_output([*command, "--jobs", "2"]) == expected


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_killed_run_resumes(batch, tmp_path, jobs):
    command, output = [*batch[0], "--jobs", jobs, "-o", tmp_path / "out.jsonl"], tmp_path / "out.jsonl"
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        wait_for(lambda: len(parts_in(tmp_path / ".out.jsonl.shards")) > 3)
        process.kill()
        process.stderr.read()  # ends only when its workers have ended too
    assert not output.exists()
    shards = tmp_path / ".out.jsonl.shards"
    assert {path.stat().st_mode & 0o077 for path in [shards, *list(parts_in(shards))[:2]]} == {0}
    assert b"going on from the finished shards" in subprocess.run(command, capture_output=True, check=True).stderr
    assert output.read_bytes() == batch[1]
    assert list(tmp_path.iterdir()) == [output]


def test_a_changed_input_or_setting_is_not_resumed(in_process, write_jsonl, tmp_path):
    def spans(*flags):
        in_process("split", "a.jsonl", "-o", "out/", *flags)
        (part,) = parts_in(tmp_path / "out")
        return len(json.loads(part.read_bytes())["spans"])

    write_jsonl("a.jsonl", [{"text": "He paid."}])
    assert spans() == 1
    write_jsonl("a.jsonl", [{"text": "He paid. She left."}])
    assert (spans(), spans("--abbreviation", "paid.")) == (2, 1)
    (tmp_path / "out/notes.txt").touch()
    assert "files that lexspan did not write" in in_process("split", "a.jsonl", "-o", "out/", fails=True)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_bad_documents_are_listed_and_the_rest_go_on(tmp_path, jobs):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "in/b.jsonl").write_text(
        f'{{"text": "One."}}\n{{\n{{"text": "{"x" * 3_000_000}"}}\n{{}}\n{{"text": "Two."}}'
    )
    command = [*LEXSPAN, "split", "in", "-o", "out/", "--jobs", jobs, "--max-line-length", "1"]
    for _ in "first", "resumed":
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 3
        for cause in (
            "a.pdf: damaged",
            "b.jsonl:2: broken",
            "b.jsonl:3: the line has more than 1 MB",
            "b.jsonl:4: needs",
        ):
            assert cause in done.stderr
    (part,) = parts_in(tmp_path / "out")
    assert [json.loads(line)["id"] for line in part.read_text().splitlines()] == ["b.jsonl:1", "b.jsonl:5"]


@pytest.mark.parametrize("output", ["out/", "out.jsonl"])
def test_a_second_run_into_one_output_is_refused(lexspan_command, tmp_path, output):
    with subprocess.Popen([*LEXSPAN, "split", "-", "-o", output], cwd=tmp_path, stdin=subprocess.PIPE) as first:
        wait_for(lambda: any(tmp_path.glob("*/.receipts/lock")))
        assert "another run is writing there" in lexspan_command("split", "-", "-o", output, fails=True)
        first.stdin.write(b"First.")
    (result,) = parts_in(tmp_path / "out") or [tmp_path / output]
    assert json.loads(result.read_bytes())["text"] == "First."


def test_a_file_that_failed_is_tried_again(tmp_path):
    """The mended file has the size and the time of the damaged one."""
    (tmp_path / "a.txt").write_text("One.")
    for data, status in (b"T\0o.", 3), (b"Two.", 0):
        (tmp_path / "b.txt").write_bytes(data)
        os.utime(tmp_path / "b.txt", (0, 0))
        assert subprocess.run([*LEXSPAN, "split", "a.txt", "b.txt", "-o", "out/"], cwd=tmp_path).returncode == status
    (part,) = parts_in(tmp_path / "out")
    assert [json.loads(line)["text"] for line in part.read_text().splitlines()] == ["One.", "Two."]


def test_a_changed_bundled_model_is_not_resumed(tmp_path):
    def resumes():
        command, path = [*LEXSPAN, "split", "a.txt", "-o", "out/"], {"PYTHONPATH": str(tmp_path / "installed")}
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | path, capture_output=True, check=True)
        return b"going on" in done.stderr

    package = shutil.copytree(Path(lexspan.__file__).parent, tmp_path / "installed/lexspan")
    (tmp_path / "a.txt").write_text("One.")
    assert (resumes(), resumes()) == (False, True)
    with (package / "sentences/fast/bundled/manifest.json").open("a") as manifest:
        manifest.write("\n")
    assert not resumes()


def test_a_changed_hub_model_is_not_resumed(tmp_path):
    def resumes(revision):
        if not (snapshot := cached / "snapshots" / revision).exists():
            shutil.copytree(MODELS / "fast-format-1", snapshot)
        (cached / "refs/main").write_text(revision)
        hub = {"HF_HUB_CACHE": str(cached.parent), "HF_HUB_OFFLINE": "1"}
        command = [*LEXSPAN, "split", "a.txt", "--model", "team/splitter", "-o", "out/"]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | hub, capture_output=True, check=True)
        return b"going on" in done.stderr

    cached = tmp_path / "hub/models--team--splitter"
    (cached / "refs").mkdir(parents=True)
    (tmp_path / "a.txt").write_text("One.")
    assert [resumes(letter * 40) for letter in "aab"] == [False, True, False]


def test_a_document_that_runs_out_of_memory_stops_no_other(tmp_path):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (300_000_000, 300_000_000))

    for name, text in {"a.txt": "One.", "b.txt": "Go.\n\n" * 8_000_000, "c.txt": "Two."}.items():
        (tmp_path / name).write_text(text)
    done = subprocess.run([*LEXSPAN, "split", "."], cwd=tmp_path, capture_output=True, preexec_fn=limit_memory)
    assert (done.returncode, done.stdout) == (3, b"One.\n\nTwo.\n")
    assert done.stderr.splitlines()[0] == b"lexspan: b.txt: there is not enough memory for it"


def test_a_killed_worker_costs_no_document(batch, tmp_path):
    with subprocess.Popen([*batch[0], "--jobs", "2", "-o", f"{tmp_path}/out/"]) as process:
        wait_for(lambda: len(parts_in(tmp_path / "out")) > 3)
        psutil.Process(process.pid).children()[0].kill()
    assert process.returncode == 0
    assert b"".join(path.read_bytes() for path in parts_in(tmp_path / "out")) == batch[1]


def test_a_document_that_kills_every_worker_is_named(tmp_path):
    """The test kills as the system would: any worker that grows too large."""

    def ended():
        for worker in psutil.Process(process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if worker.memory_info().rss > 200_000_000:
                    worker.kill()
        return process.poll() is not None

    for name, text in {"a.txt": "One.", "b.txt": "Go.\n\n" * 8_000_000, "c.txt": "Two."}.items():
        (tmp_path / name).write_text(text)
    with subprocess.Popen([*LEXSPAN, "split", ".", "--jobs", "2"], cwd=tmp_path, stdout=-1, stderr=-1) as process:
        wait_for(ended)
        assert (process.returncode, process.stdout.read()) == (3, b"One.\n\nTwo.\n")
        assert b"b.txt: its worker died" in process.stderr.read()


@pytest.mark.parametrize("output", ["-", "out.txt"])
def test_a_document_that_raises_crashes_or_hangs_costs_no_other_in_its_shard(tmp_path, write_jsonl, output):
    (tmp_path / "in").mkdir()
    for name, text in zip("abcde", ["One.", "Abort.", "Panic.", "Hang." if output == "-" else "", "Two."], strict=True):
        (tmp_path / f"in/{name}.txt").write_text(text)
    write_jsonl("in/f.jsonl", [{"text": text} for text in ("Three.", "Abort.", "Panic.", "Four.")])
    command = [*LEXSPAN, "split", "in", "-o", output, *["--timeout", "5"] * (output == "-")]
    done = subprocess.run(command, cwd=tmp_path, env=with_faults(tmp_path), capture_output=True, text=True)
    assert done.returncode == 3
    assert (done.stdout or (tmp_path / output).read_text()).split() == ["One.", "Two.", "Three.", "Four."]
    for place in "b.txt: it crashed", "c.txt: lexspan failed", "f.jsonl:2: it crashed", "f.jsonl:3: lexspan failed":
        assert place in done.stderr
    assert ("d.txt: it was given up after 5 seconds" in done.stderr) == (output == "-")


def test_a_failed_run_leaves_no_shards(tmp_path, write_jsonl):
    """The shards fit the limit on a file's size, and the output does not."""

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    given = write_jsonl("in.jsonl", [{"text": "The rent is due. " * 60}] * 500)
    done = subprocess.run([*CHUNK, given, "-o", "out.jsonl"], cwd=tmp_path, capture_output=True, preexec_fn=limit_files)
    assert (done.returncode, done.stderr) == (1, b"lexspan: output: File too large\n")
    assert list(tmp_path.iterdir()) == [given]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_numbered_alike_from_a_file_and_a_pipe(tmp_path, end):
    """Workers read the file in byte ranges, which here fall in short, empty, broken and overlong lines."""
    random = Random(0)
    sizes = [random.choice([0, 1, 50, 3000, 99_980, 99_988]) for _ in range(150)]
    sizes[40], sizes[90] = 1_700_000, 999_000
    lines = [json.dumps({"text": "x" * size}) if size > 1 else "{" * size for size in sizes]
    (tmp_path / "a.jsonl").write_text(end.join(lines), "utf-8-sig", newline="")
    command = [*LEXSPAN, "split", *CHUNK[-4:], "--max-line-length", "1"]
    read = subprocess.run([*command, "a.jsonl"], cwd=tmp_path, capture_output=True)
    piped = subprocess.run([*command, "-"], input=(tmp_path / "a.jsonl").read_bytes(), capture_output=True)
    assert len(read.stdout.splitlines()) == sum(size > 1 for size in sizes) - 1
    assert [read.stdout, read.stderr] == [x.replace(b"<stdin>", b"a.jsonl") for x in (piped.stdout, piped.stderr)]


def test_a_part_that_was_cut_short_is_done_anew(in_process, write_jsonl, tmp_path):
    write_jsonl("a.jsonl", [{"text": "One."}, {"text": "Two."}])
    in_process("split", "a.jsonl", "-o", "out/")
    (part,) = parts_in(tmp_path / "out")
    whole = part.read_bytes()
    part.write_bytes(whole.splitlines()[0])
    in_process("split", "a.jsonl", "-o", "out/")
    assert part.read_bytes() == whole


def test_records_with_an_empty_id_are_told_apart(in_process, write_jsonl):
    write_jsonl("a.jsonl", [{"id": own, "text": "One."} for own in (None, None, "", "", 0)])
    assert len({json.loads(line)["id"] for line in in_process("split", "a.jsonl", "--rows").splitlines()}) == 5
