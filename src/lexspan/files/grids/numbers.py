"""What a number in a workbook stands for, which its cell's format says."""

import re
from datetime import datetime, time
from functools import lru_cache
from typing import Any

from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from xlfmt import format_value

from lexspan.files.grids.grid import FormattedNumber

PADDED = re.compile(r"(?<![.0+-])00")  # a format such as "CASE-"0000, which makes a code and no quantity

shows_time = lru_cache(is_date_format)


def cell_of(number: float, number_format: str, from_1904: bool) -> Any:
    """A date or time, the text that the cell shows, or the number itself if it has no format."""
    number = as_typed(number)
    if number_format in ("General", "GENERAL", "@") or (number_format == "0" and isinstance(number, int)):
        return number
    try:
        if shows_time(number_format):
            epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH
            return without_midnight(from_excel(number, epoch, is_timedelta_format(number_format)))
        text = format_value(number, number_format).strip()
    except (ArithmeticError, ValueError):  # it is too large for its format
        return number
    is_code = PADDED.search(re.sub(r'"[^"]*"|\[[^]]*\]|\\.', "", number_format))
    return text if is_code else FormattedNumber.of(text, number, number_format)


def as_typed(number: float) -> float:
    """Turns 7.0 back into the 7 that was typed, as a workbook holds only floats."""
    return int(number) if abs(number) < 2**53 and number == int(number) else number


def without_midnight(moment: Any) -> Any:
    return moment.date() if isinstance(moment, datetime) and moment.time() == time() else moment
