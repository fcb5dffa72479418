"""Pools as people type them: "2 basic, 1 upgraded vs 2 difficulty, 1 boon", or for short "pool 3+1 vs 2"."""

import re
from typing import NamedTuple

from rules.drifters.pool import DICE, Pool, basic_and_upgraded
from rules.errors import Refusal
from rules.names import NAME_LENGTH, folded, tidy

_LONGEST = 200
_IS_POOL = re.compile(r"pool(?![a-z])|(?:\d+ ?(?:boon|bane)[a-z ,+]*)*\d+ ?(?:basic|upgraded|difficulty)\b")
_NAMED = re.compile(r"(\d+) ?(upgraded difficulty|basic|upgraded|boon|difficulty|bane)s?(?: dice| die)?\b")
_SHORT = re.compile(r"(?:(\d+)(?: ?\+ ?(\d+))?)?[ +]*(?:(?:vs\.?|against) ?(\d+)?)?")
_FILLER = re.compile(r",|\band\b")
_EXAMPLES = "Type a pool as “2 basic 1 upgraded vs 2 difficulty 1 boon”, or as “pool 3+1 vs 2”."


class Typed(NamedTuple):
    pool: Pool
    comment: str


def parse(text: str) -> Typed | None:
    """None unless the text sets out to be a pool."""
    dice, _, comment = text.partition("#")
    words = folded(dice)
    if not _IS_POOL.match(words[:_LONGEST]):
        return None
    if len(words) > _LONGEST:
        raise Refusal(f"That pool has {len(words)} characters, and the limit is {_LONGEST}.")
    if re.search(r"[-−–—] *\d", dice):
        raise Refusal("A pool has no minus. Count only the dice that are rolled, or add “1 bane”.")
    counts = dict.fromkeys(DICE, 0)
    for count, die in _NAMED.findall(words):
        counts[die] += int(count)
    rest = " ".join(_FILLER.sub(" ", _NAMED.sub(" ", words.removeprefix("pool"))).split()).strip(": +")
    short = _SHORT.fullmatch(rest)
    if not short or (short[1] and not words.startswith("pool")):
        raise Refusal(f"I could not read “{rest[:NAME_LENGTH]}” in that pool. {_EXAMPLES}")
    score, rank, difficulty = (int(number or 0) for number in short.groups())
    basic, upgraded = basic_and_upgraded(score, rank)
    counts["basic"] += basic
    counts["upgraded"] += upgraded
    counts["difficulty"] += difficulty
    pool = Pool(*counts.values())
    if not pool.counts:
        raise Refusal(f"That pool has no dice. {_EXAMPLES}")
    return Typed(pool, tidy(comment, "comment", _LONGEST) if folded(comment) else "")
