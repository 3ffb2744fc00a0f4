"""How much input lexspan takes. Each limit has a flag of its own name."""

from dataclasses import dataclass

from lexspan.text.errors import InputError

MB = 10**6
BREACHES = {
    "max_file_size": "it has more than {} MB",
    "max_unpacked_size": "it unpacks to more than {} MB",
    "max_nesting": "its elements are nested more than {} deep",
    "max_line_length": "the line has more than {} MB",
}


class LimitError(InputError):
    """Input beyond a limit. `limit` names the field of Limits that was exceeded."""

    limit = ""


@dataclass(frozen=True)
class Limits:
    max_file_size: int = 500
    max_unpacked_size: int = 100
    max_nesting: int = 2000
    max_line_length: int = 200

    def breach(self, limit: str, place: str) -> LimitError:
        error = LimitError(f"{place}: {BREACHES[limit].format(getattr(self, limit))}")
        error.limit = limit
        return error


LIMITS = Limits()
