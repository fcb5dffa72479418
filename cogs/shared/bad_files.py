"""Saying what is wrong with a file that a user sent, field by field."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from cogs.shared.text import clipped
from rules.errors import Refusal

_MOST_SHOWN = 5
_PLAINER = {
    "missing": "this is missing",
    "extra_forbidden": "there is no such field; check its spelling, or remove it",
}


def refusal(
    error: ValidationError, what: str = "That file", within: Sequence[str] = (), *, data: object = None
) -> Refusal:
    """`raise refusal(error, "That pack") from None`. `within` is the path to the part that was validated.

    Given the `data` that was validated, it leaves out the steps of a path that are not in the file: a union's tags.
    """
    faults = error.errors(include_url=False)
    lines = [_line(fault, [*within, *_steps(fault, data)]) for fault in faults[:_MOST_SHOWN]]
    if len(faults) > _MOST_SHOWN:
        lines.append(f"…and {len(faults) - _MOST_SHOWN:,} more.")
    return Refusal("\n".join([f"{what} cannot be used, and nothing was changed. Mend this and send it again:", *lines]))


def _steps(fault: ErrorDetails, data: Any) -> Iterator[str | int]:
    for number, step in enumerate(fault["loc"], 1):
        is_missing = fault["type"] == "missing" and number == len(fault["loc"])
        if step == "[key]" or (isinstance(data, dict) and step not in data and not is_missing):
            continue
        yield step
        data = dict(enumerate(data)) if isinstance(data, list) else data
        data = data.get(step) if isinstance(data, dict) else None


def _line(fault: ErrorDetails, steps: Sequence[str | int]) -> str:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{_shown(step)}" for step in steps).removeprefix(".")
    if fault["type"] in _PLAINER:
        return f"• {path}: {_PLAINER[fault['type']]}."
    cause = fault["msg"].removeprefix("Value error, ").removeprefix("Input ").rstrip(".")
    value = fault["input"]
    found = f" (found “{_shown(value)}”)" if path and isinstance(value, str | int | float) else ""
    return f"• {path}{': ' if path else ''}{_shown(cause, 300)}{found}."


def _shown(value: object, length: int = 50) -> str:
    return "".join(letter if letter.isprintable() else "�" for letter in clipped(str(value), length))
