from collections.abc import Sequence

BLOCKS: dict[str, tuple[int, int]]
GLANCE: tuple[int, int]
GLANCE_SIZE: int
HEAD_SIZE: int
RUNS_AVX2: bool
SLOT_COUNT: int
UNIT_COUNT: int

def find_cuts(weights: bytes, text: str, reading: bool) -> Sequence[int]: ...
def describe_gaps(
    packed: bytes, text: str, reading: bool, edges: list[int], follow_model: bool
) -> tuple[bytearray, bytearray, bytearray, bytearray]: ...
def coded_length(text: str) -> int: ...
def list_words(text: str) -> bytearray: ...
