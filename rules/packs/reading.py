"""Reading a pack: TOML whose tables are named like the rulebook's own."""

import tomllib
from typing import NamedTuple

from rules.errors import Refusal
from rules.names import suggest, tidy
from rules.packs import paths
from rules.rulebook import Toml, sections

MOST_BYTES = 500_000
MOST_DEPTH = 16


class Pack(NamedTuple):
    """`data` is by section file."""

    name: str
    data: dict[str, Toml]


def read(text: str, default_name: str) -> Pack:
    try:
        document = tomllib.loads(text)
        deepest = max((len(path) for path, _ in paths.leaves(document)), default=0)
    except ValueError as error:
        raise Refusal(f"That is not valid TOML: {str(error)[:300]}.") from None
    except RecursionError:
        deepest = MOST_DEPTH + 1
    if deepest > MOST_DEPTH:
        raise Refusal(f"That pack nests tables or lists more than {MOST_DEPTH} deep, which is the limit.")
    name = document.pop("name", default_name)
    if not isinstance(name, str):
        raise Refusal('name: this has to be text, as in name = "Our rules".')
    return Pack(tidy(name, "pack's name"), _by_section(document, ()))


def _by_section(document: Toml, within: paths.Path) -> dict[str, Toml]:
    known = [paths.of_file(file) for file in sections()]
    data: dict[str, Toml] = {}
    for key, value in document.items():
        path = (*within, key)
        if not isinstance(value, dict) or all(file[: len(path)] != path for file in known):
            near = suggest(paths.dotted(path), map(paths.dotted, known), 1)
            hint = f"Did you mean {near[0]}?" if near else "Start from a file that /houserules export made."
            raise Refusal(f"{paths.dotted(path)}: the rules have no such part. {hint}")
        data |= {"/".join(path): value} if path in known else _by_section(value, path)
    return data
