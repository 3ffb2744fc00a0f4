"""Short names for data, so that saved work is reused only for the same input."""

import json
import zlib
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from lexspan.files.locations import version_of

BUILT = (".pyc", ".so", ".pyd")  # which differ from one install to the next


def fingerprint(values: Iterable[object]) -> str:
    digest = sha256()
    for value in values:
        digest.update(json.dumps(value, sort_keys=True).encode() + b"\n")
    return digest.hexdigest()[:12]


def installed() -> str:
    """A fingerprint of lexspan's own code and bundled models, which can change while its version does not."""
    package = Path(__file__).parents[1]
    files = sorted(path for path in package.rglob("*.*") if path.suffix not in BUILT and path.is_file())
    return fingerprint((path.relative_to(package).as_posix(), zlib.crc32(path.read_bytes())) for path in files)


def stamp_of(paths: Iterable[Path]) -> str:
    """A fingerprint of the names, sizes and times of these files, and of the files in these folders."""
    files = sorted(file for path in paths for file in (path.iterdir() if path.is_dir() else [path]) if file.is_file())
    return fingerprint((str(file), version_of(file)) for file in files if not file.name.startswith("."))
