"""Starts lexspan serve on a free port of this machine."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

MODEL = Path(__file__).with_name("models") / "evidence-default-format-1"
STORY = "the fee follows article 4 the rent is due"  # in the words that MODEL knows


@contextmanager
def serving(*arguments, **environment):
    """Gives its address, and ends it with Ctrl+C, which a terminal sends to its workers too.

    Its log must hold nothing more than the address, and a first download.
    """
    command = [sys.executable, "-m", "lexspan", "serve", "--port", "0", *map(str, arguments)]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=os.environ | environment, process_group=0, **output) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            os.killpg(process.pid, signal.SIGINT)
        logged = "".join(line for line in process.stdout if not line.startswith("lexspan: downloading"))
        assert not logged, logged
