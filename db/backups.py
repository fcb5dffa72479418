"""Copies of the database, in a folder beside it. These calls block, so the bot makes them in a thread."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from db.health import Damaged, TooNew, read_only, require_database, schema_version
from rules.errors import Refusal

Reason = Literal["daily", "upgrade", "restore", "damaged", "manual"]

DAY = 24 * 3600
DAILY_KEPT = 7
OTHERS_KEPT_DAYS = 30
_TIME = "%Y%m%d-%H%M%S.%f"


class Backup(NamedTuple):
    made: float
    reason: str
    path: Path


def folder_of(database: Path) -> Path:
    return database.with_name(f"{database.name}-backups")


def listed(database: Path) -> list[Backup]:
    """Oldest first. Files that someone else put in the folder are not ours to list or rotate."""
    found = []
    for path in folder_of(database).glob("*.db"):
        made, _, reason = path.stem.rpartition("-")
        try:
            found.append(Backup(datetime.strptime(made, _TIME).replace(tzinfo=UTC).timestamp(), reason, path))
        except ValueError:
            continue
    return sorted(found)


def _path_for(database: Path, reason: Reason, now: float) -> Path:
    return folder_of(database) / f"{datetime.fromtimestamp(now, UTC).strftime(_TIME)}-{reason}.db"


def back_up(database: Path, reason: Reason, now: float, to: Path | None = None) -> Path:
    """A checked copy of one instant, made without holding up the bot. It has its name only once it is whole."""
    require_database(database)
    target = to or _path_for(database, reason, now)
    if target.exists():
        raise Refusal(f"{target} already exists. Name a new file for the backup.")
    _copy(database, target)
    return target


def _copy(source: Path, target: Path) -> None:
    part = target.with_name(f"{target.name}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            part.unlink(missing_ok=True)
            with read_only(source) as connection:
                connection.execute("VACUUM INTO ?", [str(part)])
            with part.open("rb+") as written:
                os.fsync(written.fileno())
            part.replace(target)
        finally:
            part.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"{target} could not be written ({error}). Check its folder and the disk's free space.") from None


def rotate(database: Path, now: float) -> None:
    """Make the day's backup if it is due, and only then drop those that have had their time."""
    daily = [backup for backup in listed(database) if backup.reason == "daily"]
    if daily and 0 <= now - daily[-1].made < DAY:
        return
    for interrupted in folder_of(database).glob("*-daily.db.part*"):
        interrupted.unlink()
    back_up(database, "daily", now)
    aged = [b for b in listed(database) if b.reason in ("upgrade", "restore") and now - b.made > OTHERS_KEPT_DAYS * DAY]
    for backup in daily[: 1 - DAILY_KEPT] + aged:
        backup.path.unlink()


def restore(database: Path, backup: Path, now: float) -> Path | None:
    """Put a backup in the database's place, and return where what was there is now kept. The bot must be stopped."""
    if not schema_version(backup):
        raise Refusal(f"There is no backup at {backup}. Run jumpdeck restore by itself to list them.")
    if backup.resolve() == database.resolve():
        raise Refusal(f"{backup} is the database itself. Run jumpdeck restore by itself to list the backups.")
    try:
        kept = _set_aside(database, now)
        # SQLite copies in one transaction, so a restore that is cut short changes nothing.
        with read_only(backup) as source, closing(sqlite3.connect(database)) as target:
            source.backup(target)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"{database} could not be written ({error}). Check its folder and free space.") from None
    return kept


def _set_aside(database: Path, now: float) -> Path | None:
    try:
        if not schema_version(database):
            return None
    except Damaged:
        kept = _path_for(database, "damaged", now)
        kept.parent.mkdir(exist_ok=True)
        for suffix in ("-wal", "-shm", ""):
            if (file := Path(f"{database}{suffix}")).exists():
                file.replace(f"{kept}{suffix}")
        return kept
    except TooNew:
        # Going back to an earlier release starts with restoring over its successor's database.
        pass
    kept = _path_for(database, "restore", now)
    _copy(database, kept)
    return kept
