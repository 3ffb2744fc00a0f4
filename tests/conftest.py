import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from batches import CHUNK, LINES
from hypothesis import settings

from lexspan.cli.main import main

# The networks are tiny, and on a busy machine PyTorch's threads spend minutes waiting for each other.
os.environ["OMP_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=300)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("the corpora are not in ../shared")
    return SHARED


def require_hub(name):
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(name, "config.json")
    except OSError:
        pytest.skip("Hugging Face cannot be reached")
    return name


@pytest.fixture(scope="session")
def default_encoders():
    require_hub("sentence-transformers/all-MiniLM-L12-v2")
    require_hub("ibm-granite/granite-embedding-107m-multilingual")


@pytest.fixture(scope="session")
def mini_lm():
    return require_hub("sentence-transformers/all-MiniLM-L6-v2")


@pytest.fixture
def lexspan_command(tmp_path):
    """Runs the command in the test's own folder. It must succeed unless `fails`, and then with one line."""

    def run(*arguments, stdin=b"", fails=False):
        command = [sys.executable, "-m", "lexspan", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, cwd=tmp_path)
        errors = re.sub(r"(?m)^lexspan: downloading .*\n", "", done.stderr.decode())
        assert (done.returncode != 0) == fails, errors
        if fails:
            assert len(errors.splitlines()) == 1, errors
        return errors if fails else done.stdout.decode()

    return run


@pytest.fixture
def in_process(tmp_path, monkeypatch, capfd, caplog):
    """As lexspan_command, but without starting Python and importing PyTorch for each call."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, fails=False):
        caplog.clear()
        assert (main(list(map(str, arguments))) != 0) == fails, caplog.text
        output = capfd.readouterr().out
        if fails:
            assert "\n" not in caplog.messages[-1]
        return caplog.messages[-1] if fails else output

    return run


@pytest.fixture
def write_jsonl(tmp_path):
    def write(name, records):
        lines = "".join(json.dumps(record) + "\n" for record in records)
        (tmp_path / name).write_text(lines, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=not as_root)


@pytest.fixture
def page(browser):
    """No script may fail or open a dialog, and no request may leave this machine."""
    faults, page = [], browser.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.dismiss()))
    page.on("request", lambda x: x.url.startswith(("http://127.0.0.1:", "file:", "blob:")) or faults.append(x.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def read(in_process, tmp_path):
    """Splits a file with the command."""

    def split(name, data, *flags, fails=False):
        (tmp_path / name).write_bytes(data)
        output = in_process("split", name, "--format", "jsonl", *flags, fails=fails)
        return output if fails else json.loads(output)

    return split


@pytest.fixture(scope="session")
def batch(tmp_path_factory):
    """The arguments of a job of about 30 shards, and what one process makes of them."""
    path = tmp_path_factory.mktemp("batch") / "in.jsonl"
    path.write_text(LINES)
    return [*CHUNK, path], subprocess.check_output([*CHUNK, path])
