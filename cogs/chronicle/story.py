"""Retelling a session's public journal as a few paragraphs to read out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from cogs.shared.text import clipped
from db.journal import Line
from rules.names import either

_MOST_NAMED = 6
_LONGEST = 300
_CHECK = r"(?=.*Exceptional)(?P<who>[^;]+): (?P<what>[^;]+) -?\d+ vs \S+"
_POOL = r"(?=.*(?:breakthrough|disaster))(?P<who>[^:]+): (?:[^+]+\+ )?(?P<what>\D+) \d+ vs .*\d"
_NOT_A_ROLL = r"(?P<what>[^🎲·\n]+?)(?<! check)(?<! wins)(?: · \w{7}-\w)?(?:\n.*)?"
_FELL = r"(?P<what>.+?)(?:(?: is| are|, [^:,]+ check:)(?:.* ·)?| takes \d+[^:]*:)"
_UNDONE = re.compile(r".+? undid: (.+)", re.DOTALL)


class Telling(NamedTuple):
    """How one kind of entry is told.

    In a paragraph, every `what` with the same `who` shares one sentence. A `list` is several at once.
    """

    topic: str
    pattern: str
    sentence: str
    paragraph: Literal["opens", "closes", ""] = ""


# An entry that none of these fits is bookkeeping. The first to fit tells it.
_FIGHT_BEGINS = Telling("combat", r"The fight begins.*", "A fight broke out.", "opens")
_FIGHT_ENDS = Telling("combat", r"The fight ended after (?P<what>.+)", "It was over in {what}.", "closes")
_TELLINGS = (
    Telling("campaign", r".+? started (?P<what>.+)", "The story of {what} began."),
    Telling("character", r".+? brought in (?P<what>.+)", "{what} joined the crew."),
    Telling("character", r"(?P<what>.+) came out of retirement", "{what} came out of retirement."),
    Telling("character", r"(?P<what>.+) retired", "{what} retired."),
    Telling("world", r".+? put the party at (?P<what>.+)", "The crew was at {what}.", "opens"),
    Telling("world", r".+? took the party to (?P<what>.+)", "The crew travelled to {what}.", "opens"),
    Telling("world", r".+? (?:saved|revealed) the world (?P<what>.+), \S+", "The crew learned of {what}."),
    Telling("encounter", r".+? (?:rolled|saved) \w+ encounter: (?P<what>.+)", "They came across: {what}."),
    Telling("reveal", r".+? revealed: Note\n(?P<who>.+)", "They found out: “{who}”"),
    Telling("reveal", f".+? revealed: {_NOT_A_ROLL}", "The crew learned of {what}."),
    Telling("check", f"{_CHECK} Exceptional Success", "{who} shone at {what}."),
    Telling("check", f"{_CHECK} Exceptional Failure", "{who} botched {what}."),
    Telling("check", f"{_POOL} breakthrough.*", "{who} had a breakthrough in {what}."),
    Telling("check", f"{_POOL} disasters?", "{who} met with disaster in {what}."),
    Telling("gear", r"(?P<who>.+) bought (?P<what>.+) for Cr.*", "{who} bought {what}."),
    Telling("advance", r"(?P<who>\d+) XP for (?P<list>.+)", "{what} earned {who} XP."),
    Telling("advance", r"(?P<who>.+) bought (?P<what>.+) · .+", "{who} gained {what}."),
    Telling("advance", r"(?P<who>.+) took (?P<what>.+) for \d+ XP.*", "{who} gained {what}."),
    Telling("advance", r"(?P<who>.+) began training for (?P<what>.+)", "{who} began training for {what}."),
    Telling("wounds", r"(?P<what>.+) took \d+ damage: Wounds \+[1-9]\d*", "{what} got hurt."),
    Telling("medic", r"(?P<what>.+?) (?:is stabilised|survives surgery).*", "{what} pulled through."),
    Telling("medic", r"(?P<what>.+?) (?:dies in surgery|is now dead).*", "{what} died."),
    Telling("op", r"(?P<who>.+ began: .+)", "{who}.", "opens"),
    Telling("op", r"(?P<who>.+ (?:succeeded|failed))", "{who}.", "closes"),
    Telling("company", r"Payday for (?P<what>.+?): .+", "The company was paid for {what}."),
    Telling("company", r"(?P<who>.+) hired (?P<what>.+)", "{who} hired {what}."),
    _FIGHT_BEGINS,
    Telling("combat", r"(?P<list>.+) joins? the fight.*", "{what} joined in."),
    Telling("combat", rf"{_FELL} Dead\b.*", "{what} died."),
    Telling("combat", rf"{_FELL} (?:Unconscious|Down)\b.*", "{what} went down."),
    _FIGHT_ENDS,
)
_BY_TOPIC = {
    topic: [(re.compile(each.pattern, re.DOTALL), each) for each in _TELLINGS if each.topic == topic]
    for topic in {each.topic for each in _TELLINGS}
}


def paragraphs(lines: Iterable[Line]) -> list[str]:
    """`lines` are oldest first."""
    told: list[dict[tuple[str, str], dict[str, None]]] = []
    closed, fighting = True, False
    for telling, found in _events(_standing(lines)):
        if closed or telling.paragraph == "opens":
            told.append(defaultdict(dict))
        whats = re.split(", | and ", found["list"]) if "list" in found else [found.get("what", "")]
        told[-1][telling.sentence, found.get("who", "")] |= dict.fromkeys(whats)
        closed = telling.paragraph == "closes"
        fighting = telling is _FIGHT_BEGINS or (fighting and telling is not _FIGHT_ENDS)
    written = [
        " ".join(
            sentence.format(who=who, what=either(whats, "and", _MOST_NAMED)) for (sentence, who), whats in each.items()
        )
        for each in told
    ]
    return [*written, "The fight was still going on."] if fighting else written


def _standing(lines: Iterable[Line]) -> list[Line]:
    """Without what was undone."""
    kept: list[Line] = []
    for line in lines:
        if line.topic == "undo" and (undone := _UNDONE.fullmatch(line.text)):
            last = max((number for number, each in enumerate(kept) if each.text == undone[1]), default=len(kept))
            del kept[last : last + 1]
        else:
            kept.append(line)
    return kept


def _events(lines: list[Line]) -> Iterator[tuple[Telling, dict[str, str]]]:
    for line in lines:
        for part in line.text.split("; ") if line.topic == "combat" else [line.text]:
            text = clipped(part, _LONGEST)
            for pattern, telling in _BY_TOPIC.get(line.topic, ()):
                if found := pattern.fullmatch(text):
                    yield telling, found.groupdict()
                    break
