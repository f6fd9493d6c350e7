"""One text, as Python may hold it."""

from __future__ import annotations

import sys
from numbers import Real
from typing import Any

from ._errors import InputError


def is_missing(value: Any) -> bool:
    """Whether it is None, NaN or pandas's NA."""
    not_available = getattr(sys.modules.get("pandas"), "NA", None)
    return value is None or value is not_available or (isinstance(value, Real) and value != value)


def is_text(value: Any) -> bool:
    """Whether it is one text, perhaps a missing one, and so not a column."""
    return isinstance(value, str) or is_missing(value)


def check_text(name: str, value: Any) -> str:
    """The value if it is a string that UTF-8 can hold, or an empty one if it is missing."""
    if not isinstance(value, str):
        if is_missing(value):
            return ""
        raise TypeError(f"{name}: a text must be a string, not {type(value).__name__}")
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{name}: the text has the lone surrogate {value[error.start]!a} at {error.start}, "
            "which is half a character; mend it with text.encode(errors='replace').decode()"
        ) from None
    return value
