"""Short names for data, so that saved work is reused only for the same input."""

import json
from collections.abc import Iterable
from hashlib import sha256


def fingerprint(values: Iterable[object]) -> str:
    digest = sha256()
    for value in values:
        digest.update(json.dumps(value, sort_keys=True).encode() + b"\n")
    return digest.hexdigest()[:12]
