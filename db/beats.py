"""What a journal entry says is worth retelling."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

MOST_BEATS = 200

# These are stored and exported, so a kind is never renamed or removed.
Kind = Literal[
    "campaign began",
    "joined crew",
    "retired",
    "returned",
    "was at",
    "travelled",
    "learned of",
    "met",
    "found out",
    "shone",
    "botched",
    "breakthrough",
    "disaster",
    "bought",
    "earned",
    "gained",
    "began training",
    "hurt",
    "pulled through",
    "operation began",
    "operation launched",
    "operation succeeded",
    "operation failed",
    "paid",
    "hired",
    "fight began",
    "joined fight",
    "went down",
    "died",
    "destroyed",
    "fight ended",
]


class Beat(NamedTuple):
    """A public fact. The recap lists each `name` of one `kind` and `detail` in one sentence."""

    kind: Kind
    name: str = ""
    detail: str = ""


def to_json(beats: Sequence[Beat]) -> str:
    return json.dumps(beats[:MOST_BEATS], ensure_ascii=False) if beats else ""


def from_json(stored: str) -> list[Beat]:
    return list(map(Beat._make, json.loads(stored))) if stored else []
