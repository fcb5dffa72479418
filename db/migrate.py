"""Bringing a database up to this release's schema."""

from pathlib import Path

import aiosqlite

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))


async def migrate(connection: aiosqlite.Connection) -> None:
    """Run each numbered migration that is still due, whole or not at all."""
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    for number, path in enumerate(MIGRATIONS[version:], version + 1):
        script = path.read_text(encoding="utf-8")
        await connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")
