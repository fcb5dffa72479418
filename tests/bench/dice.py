"""Our dice beside `d20` and `icepool`. Both parsers cache, so each is timed on new text and on text seen before."""

from functools import partial
from random import Random
from time import process_time

import d20
import icepool

from rules.dice.notation import parse
from rules.dice.odds import ways
from rules.dice.roller import Dice

ROLLS = ["2d6", "2d6+1", "3d6kh2+2", "(1d6+1)*100", "4d6kh3+1d8-2", "100d6"]
ODDS = {
    "2d6+1": lambda: 2 @ icepool.Die(range(1, 7)) + 1,
    "3d6kh2": lambda: icepool.Die(range(1, 7)).highest(3, 2),
    "4d6kh3+1d8": lambda: icepool.Die(range(1, 7)).highest(4, 3) + icepool.Die(range(1, 9)),
    "10d10kh4": lambda: icepool.Die(range(1, 11)).highest(10, 4),
    "50d6": lambda: 50 @ icepool.Die(range(1, 7)),
    "20d20": lambda: 20 @ icepool.Die(range(1, 21)),
}


def each(work, seconds=0.3):
    start, count = process_time(), 0
    while process_time() - start < seconds:
        for _ in range(10):
            work()
        count += 10
    return (process_time() - start) / count


def compared(ours, theirs):
    return f"{ours * 1e6:10.1f}{theirs * 1e6:10.1f}{theirs / ours:8.1f}"


def report():
    rng, roller = Random(0), d20.Roller()

    def with_d20(text):
        roller._parse_cache.clear()
        return roller.roll(text).total

    print(f"\n{'parse and roll':16}{'ours µs':>10}{'d20':>10}{'ratio':>8}{'seen: ours':>12}{'d20':>10}{'ratio':>8}")
    for text in ROLLS:
        new = each(lambda text=text: parse.__wrapped__(text)[0].roll(Dice(rng))), each(partial(with_d20, text))
        seen = each(lambda text=text: parse(text)[0].roll(Dice(rng))), each(lambda text=text: roller.roll(text).total)
        print(f"{text:16}{compared(*new)}  {compared(*seen)}")
    print(f"\n{'exact odds':16}{'ours µs':>10}{'icepool':>10}{'ratio':>8}")
    for text, theirs in ODDS.items():
        print(f"{text:16}{compared(each(lambda text=text: ways(parse.__wrapped__(text)[0].node)), each(theirs))}")
