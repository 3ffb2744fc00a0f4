from array import array

from lexspan.evidence.pieces import Pieces

def input_counts(labels: int) -> tuple[int, int]: ...
def candidates_of(
    logits: array[float], labels: int, pieces: Pieces, text: str
) -> tuple[array[int], array[int], array[float]]: ...
def chances_of(
    inputs: array[float],
    labels: array[int],
    hidden: memoryview[float],
    label_hidden: memoryview[float],
    output: memoryview[float],
    label_bias: memoryview[float],
) -> list[float]: ...
