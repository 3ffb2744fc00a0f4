from collections.abc import Sequence

HAS_AVX2: bool

def find_cuts(weights: bytes, text: str, reading: bool) -> Sequence[int]: ...
