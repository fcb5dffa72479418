"""Looking at a database file without changing it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from db.migrate import MIGRATIONS
from rules.errors import Refusal

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SCANNED_IN_A_MOMENT = 20 * 10**6


class Damaged(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged, and was left as it is. Put a backup in its place with jumpdeck restore.")


class TooNew(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is from a newer release of Jumpdeck, and was left as it is. Upgrade to use it.")


def code_of(error: sqlite3.Error) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        yield connection


def schema_version(path: Path, *, hurried: bool = False) -> int:
    """How many migrations a file has had: 0 if it is missing or empty. Refuses one that this release cannot use.

    When `hurried`, only the header and schema of a large file are read.
    """
    if not path.exists():
        return 0
    trusted = hurried and path.stat().st_size > _SCANNED_IN_A_MOMENT
    try:
        with read_only(path) as connection:
            version: int = connection.execute("PRAGMA user_version").fetchone()[0]
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
            whole = trusted or connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.Error as error:
        if code_of(error) in _DAMAGE:
            raise Damaged(path) from None
        raise Refusal(f"{path} cannot be read ({error}). Check that it is a file that this user may open.") from None
    if version > len(MIGRATIONS):
        raise TooNew(path)
    if not whole:
        raise Damaged(path)
    if (version or tables) and not (version and {"records", "journal"} <= tables):
        raise Refusal(f"{path} is another program's database, and was left as it is. Name another file.")
    return version


def require_database(path: Path) -> None:
    if not schema_version(path):
        raise Refusal(f"There is no database at {path} yet. Check JUMPDECK_DATABASE, or start the bot once.")
