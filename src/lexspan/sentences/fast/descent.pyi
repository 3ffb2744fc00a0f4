import numpy as np
from numpy.typing import NDArray

def descend(
    rows: NDArray[np.float32],
    squares: NDArray[np.float32],
    examples: NDArray[np.int32],
    targets: NDArray[np.float32],
    order: NDArray[np.int64],
    rate: float,
    dropout: float,
    near_count: int,
    near_share: float,
    seed: int,
) -> None: ...
