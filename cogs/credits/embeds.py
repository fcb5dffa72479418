"""How money reads."""

from collections.abc import Sequence

from cogs.credits.books import Account, purse_of
from cogs.shared.cards import Card, Colour, Field, Json
from cogs.shared.controls import Control, Style
from cogs.shared.text import Md, join, md
from db.records.ledger import Fund, Line
from rules import money as purses
from rules.money import money, repayable

REPAY = Control("credits.repay")
LEDGER = Control("credits.ledger")

_PAGE = 10


def balance(account: Account) -> str:
    return purses.balance(purse_of(account))


def moved(sentence: str, *accounts: Account) -> Card:
    return Card(body=join([f"{sentence}.", "", *map(_standing, accounts)]), colour=Colour.GOOD)


def _standing(account: Account) -> Md:
    return md("**{}** · {}", account.label, balance(account))


def statement(account: Account, lines: Sequence[Line], page: int = 0, *, notice: str = "") -> Card:
    """The balance, then a page of the ledger, newest first."""
    pages = max(1, -(-len(lines) // _PAGE))
    page = min(page, pages - 1)
    shown = join(map(_line, lines[::-1][page * _PAGE : (page + 1) * _PAGE]))
    empty = Md("No payments yet. Record one with `/credits receive` or `/credits pay`.")
    body = join([notice or None, md("**{}**", balance(account))])
    footer = f"Page {page + 1} of {pages}" if pages > 1 else ""
    return Card(account.label, body, [Field("Ledger", shown or empty)], footer, controls=_buttons(account, page, pages))


def _buttons(account: Account, page: int, pages: int) -> list[Json]:
    which = isinstance(account, Fund), account.id
    turns = [("Newer", page - 1), ("Older", page + 1)]
    buttons = [LEDGER.button(label, *which, to) for label, to in turns if 0 <= to < pages]
    if amount := repayable(purse_of(account)):
        buttons.append(REPAY.button(f"Repay {money(amount)}", *which, account.deals, amount, style=Style.MAIN))
    return buttons


def _line(line: Line) -> Md:
    changes = [_signed(line.credits) if line.credits else None, f"debt {_signed(line.debt)}" if line.debt else None]
    return md("**{}** {}\n↳ {} · <t:{}:d>", join(changes, ", "), line.note, f"Balance {money(line.balance)}", line.time)


def _signed(credits: int) -> str:
    return f"{'+' if credits > 0 else ''}{money(credits)}"


def balances(accounts: Sequence[Account]) -> Card:
    return Card("Credits", join(map(_standing, accounts)), footer="/credits ledger shows where it went.")
