"""Opening, migrating, backing up and restoring the database file."""

import time

import pytest

from db import backups, migrate
from db.backups import DAY
from db.health import read_only
from db.records.macro import Macro
from db.store import Store
from rules.errors import Refusal
from tests.database import dump, sql

NOW = 1_800_000_000


async def store_macros(path, *names):
    store = Store(path, time.time)
    await store.open()
    async with store.change(1) as change:
        for name in names:
            change.add(Macro(name=name, dice="2d6", owner=7))
    await store.close()


@pytest.fixture
async def database(tmp_path):
    await store_macros(path := tmp_path / "my game #1?.db", "Aim")
    return path


async def test_after_a_clean_stop_the_file_can_be_copied_by_itself(database, tmp_path):
    with read_only(database) as another_reader:
        another_reader.execute("SELECT * FROM records").fetchall()
        await store_macros(database, "Dodge")
        (copy := tmp_path / "copy.db").write_bytes(database.read_bytes())
    assert sql(copy, "SELECT label FROM records ORDER BY label") == [("Aim",), ("Dodge",)]


def from_a_newer_release(path):
    sql(path, "PRAGMA user_version = 999")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:10_000])


def with_a_ruined_page(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:4096] + b"\xff" * 4096 + whole[8192:])


def of_text(path):
    path.write_text("DISCORD_TOKEN=" * 20)


def of_another_program(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


UNUSABLE = [
    (from_a_newer_release, "newer release"),
    (cut_short, "is damaged"),
    (with_a_ruined_page, "is damaged"),
    (of_text, "is damaged"),
    (of_another_program, "another program's"),
]


@pytest.mark.parametrize(("spoil", "cause"), UNUSABLE)
async def test_an_unusable_file_is_refused_and_left_untouched(database, spoil, cause):
    spoil(database)
    before = database.read_bytes()
    with pytest.raises(Refusal, match=cause):
        await Store(database, time.time).open()
    assert database.read_bytes() == before


@pytest.mark.parametrize(("spoil", "cause"), UNUSABLE)
def test_an_unusable_backup_is_not_restored(database, spoil, cause):
    spoil(backup := backups.back_up(database, "manual", NOW))
    before = database.read_bytes()
    with pytest.raises(Refusal, match=cause):
        backups.restore(database, backup, NOW)
    assert database.read_bytes() == before


@pytest.fixture
def next_migration(tmp_path):
    migrate.MIGRATIONS.append(script := tmp_path / "next.sql")
    yield script
    migrate.MIGRATIONS.pop()


async def test_a_migration_is_preceded_by_a_backup(database, next_migration):
    before = dump(database)
    next_migration.write_text("CREATE TABLE novelty (x)")
    await store_macros(database)
    await store_macros(database)
    (backup,) = backups.listed(database)
    assert (backup.reason, dump(backup.path)) == ("upgrade", before)
    assert "novelty" in dump(database)


async def test_a_migration_that_fails_changes_nothing(database, next_migration):
    before = dump(database)
    next_migration.write_text("DELETE FROM records; SELECT missing FROM records")
    with pytest.raises(Refusal, match="cannot be opened"):
        await store_macros(database)
    assert dump(database) == before


async def test_no_migration_runs_if_its_backup_cannot_be_made(database, next_migration):
    next_migration.write_text("CREATE TABLE novelty (x)")
    backups.folder_of(database).touch()
    with pytest.raises(Refusal, match="could not be written"):
        await store_macros(database)
    assert "novelty" not in dump(database)


def test_rotation_keeps_a_week_of_dailies_and_the_hosts_own(database):
    for reason in ("manual", "upgrade"):
        backups.back_up(database, reason, NOW)
    (mine := backups.folder_of(database) / "mine-daily.db").touch()
    for hours in range(0, 33 * 24, 12):
        backups.rotate(database, NOW + hours * 3600)
    kept = [(backup.reason, (backup.made - NOW) / DAY) for backup in backups.listed(database)]
    assert kept == [("manual", 0), *[("daily", day) for day in range(26, 33)]]
    assert mine.exists()


def test_a_damaged_database_never_pushes_out_good_backups(database):
    for day in range(7):
        backups.rotate(database, NOW + day * DAY)
    good = backups.listed(database)
    with_a_ruined_page(database)
    with pytest.raises(Refusal, match="is damaged"):
        backups.rotate(database, NOW + 8 * DAY)
    assert backups.listed(database) == good


def test_a_backup_overwrites_nothing(database):
    with pytest.raises(Refusal, match="already exists"):
        backups.back_up(database, "manual", NOW, to=database)


async def test_a_restore_can_itself_be_taken_back(database):
    backup = backups.back_up(database, "manual", NOW)
    await store_macros(database, "Bluff")
    kept = backups.restore(database, backup, NOW + 1)
    assert sql(database, "SELECT label FROM records") == [("Aim",)]
    backups.restore(database, kept, NOW + 2)
    assert sql(database, "SELECT label FROM records ORDER BY label") == [("Aim",), ("Bluff",)]


@pytest.mark.parametrize("spoil", [from_a_newer_release, cut_short, of_text])
async def test_a_backup_replaces_an_unusable_database_which_is_kept(database, spoil):
    backup = backups.back_up(database, "manual", NOW)
    spoil(database)
    assert backups.restore(database, backup, NOW).stat().st_size
    await store_macros(database, "Bluff")
    assert sql(database, "SELECT count(*) FROM records") == [(2,)]
