"""Names the extra to install when an optional import fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from lexspan.text.errors import MissingExtraError


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{purpose} needs the '{extra}' extra ({error.name} is missing): "
            f"run pip install '.[{extra}]' in lexspan's folder"
        ) from error
