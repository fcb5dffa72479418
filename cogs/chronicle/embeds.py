"""How a campaign's journal reads."""

from collections import Counter
from datetime import UTC, datetime
from functools import partial
from itertools import groupby

from cogs.shared.cards import Card, File
from cogs.shared.controls import Control
from cogs.shared.text import Md, clipped, counted, join, md
from db.journal import END_OF_TIME, Line, Search

OLDER = Control("log.page")
TRANSCRIPT = Control("log.transcript")

PAGE_SIZE = 15
SEARCH_LABEL = "Search: "
_LINE_LENGTH = 220
_RECAP_LINES = 25
_ROUTINE = ("roll", "check")
_UNTOLD = (*_ROUTINE, "chargen")


def log(campaign: str, lines: list[Line], search: Search) -> Card:
    """`lines` is a page and, if there are older ones, one more. The search text travels in the footer."""
    page = lines[:PAGE_SIZE]
    filters = search.topic or "", search.user or 0
    controls = [TRANSCRIPT.button("Whole transcript", *filters)] if page else []
    if len(lines) > PAGE_SIZE:
        controls.insert(0, OLDER.button("Older", *filters, page[-1].stamp))
    if search.before != END_OF_TIME:
        controls.insert(0, OLDER.button("Newest", *filters, END_OF_TIME))
    body = join(md("<t:{}:R> · {}", line.stamp // 10**6, _brief(line)) for line in reversed(page))
    empty = "Nothing matches. Rolls, checks and every change in this campaign are logged here."
    return Card(
        f"Log of {campaign}", body or empty, footer=search.text and SEARCH_LABEL + search.text, controls=controls
    )


def recap(campaign: str, lines: list[Line]) -> Card:
    """The latest of what changed. A run of entries on one topic, such as a fight, is told by its first and last."""
    if not lines:
        return Card(f"Recap of {campaign}", "Nothing has happened yet. Play, and ask again.")
    events: list[str] = []
    for _, run in groupby([line for line in lines if line.topic not in _UNTOLD], key=lambda line: line.topic):
        told = [md("• {}", _brief(line)) for line in run]
        events += told if len(told) <= 4 else [told[0], md("  …{} more…", len(told) - 3), *told[-2:]]
    topics = Counter(line.topic for line in lines)
    span = md("<t:{}:f> to <t:{}:t>", lines[0].stamp // 10**6, lines[-1].stamp // 10**6)
    footer = " · ".join(counted(topics[topic], topic) for topic in _ROUTINE if topics[topic])
    file = File("last-session.txt", partial(_as_text, campaign, lines))
    return Card(f"Last time in {campaign}", join([span, *events[-_RECAP_LINES:]]), footer=footer, files=[file])


def transcript(campaign: str, lines: list[Line]) -> Card:
    file = File("transcript.txt", partial(_as_text, campaign, lines[::-1]))
    return Card(f"Transcript of {campaign}", Md("It holds everything that you may see, oldest first."), files=[file])


def _brief(line: Line) -> str:
    return clipped(" · ".join(line.text.splitlines()), _LINE_LENGTH)


def _as_text(campaign: str, lines: list[Line]) -> bytes:
    text = [f"{campaign} (times are UTC)"]
    timed = ((datetime.fromtimestamp(line.stamp // 10**6, UTC), line) for line in lines)
    for day, entries in groupby(timed, key=lambda pair: pair[0].date()):
        text += ["", f"{day:%A %d %B %Y}"]
        for time, line in entries:
            account = "\n       ".join(line.text.splitlines())
            text.append(f"{time:%H:%M}  {account}{f'  [dice: {line.dice}]' if line.dice else ''}")
    return "\n".join([*text, ""]).encode()
