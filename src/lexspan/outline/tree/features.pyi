from enum import IntEnum

class Feature(IntEnum):
    STYLE = ...
    RANKS = ...

FIRST_VALUES: int
SECOND_VALUES: int
THIRD_VALUES: int
FOURTH_VALUES: int
NO_PARENT: int
ROW: int
