"""Starts lexspan serve on a free port of this machine."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(*arguments, **environment):
    """Gives its address. Its log must hold nothing more than that."""
    command = [sys.executable, "-m", "lexspan", "serve", "--port", "0", *map(str, arguments)]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=os.environ | environment, **output) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
        assert process.stdout.read() == ""
