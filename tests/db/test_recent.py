import time
from random import Random

import pytest

from db import listings, recent
from db.change import Change
from db.recent import Recent
from db.records.character import Character
from db.store import Store
from tests.sheets import sheet


@pytest.fixture
async def store(tmp_path, monkeypatch):
    monkeypatch.setattr(recent, "_BODY_CHARACTERS", 12_000)
    monkeypatch.setattr(listings, "_MOST_HEADS", 100)
    opened = Store(tmp_path / "test.db", time.time)
    await opened.open()
    yield opened
    await opened.close()


async def everything(records, ids):
    return [
        await records.heads(Character, campaign="c"),
        await records.heads(Character, owner=1, archived=True),
        await records.heads(Character, hidden=False),
        await records.heads(Character, owner=2, limit=3),
        await records.first(Character, owner=2),
        await records.party("c"),
        await records.many(Character, ids),
    ]


async def test_after_any_change_the_answers_are_the_databases_own(store):
    rng, ids = Random(1), []
    for number in range(150):
        async with store.change(rng.choice([1, 2])) as change:
            found = await change.get(Character, rng.choice(ids[-8:])) if ids else None
            match rng.choice(["credits", "name", "owner", "hidden", "archived", "stamp", "delete"]) if found else "add":
                case "add":
                    ids.append(change.add(Character(sheet=sheet(f"No. {number}"), owner=1, campaign="c")).id)
                case "credits":
                    found.sheet.credits = number
                case "name":
                    found.sheet.name = f"No. {number}"
                case "owner":
                    found.owner = 3 - found.owner
                case "stamp":
                    found.stamp = rng.choice([1, change.stamp()])
                case "delete":
                    change.delete(found)
                case flag:
                    setattr(found, flag, not getattr(found, flag))
        for server in (1, 2):
            uncached = Change(Recent(store._readers), server, store.stamp, {})
            assert await everything(store.draft(server), ids[-8:]) == await everything(uncached, ids[-8:])


async def test_a_look_up_just_before_a_commit_is_reported_leaves_no_list_stale(store, monkeypatch):
    assert await store.draft(1).heads(Character) == []
    transact, seen = store._writer.transact, []

    async def overtaken(statements):
        changed = await transact(statements)
        seen.extend(await store.draft(1).find(Character))
        return changed

    monkeypatch.setattr(store._writer, "transact", overtaken)
    async with store.change(1) as change:
        change.add(Character(sheet=sheet("Kade"), owner=1))
    assert [found.label for found in seen] == ["Kade"]
    assert [head.label for head in await store.draft(1).heads(Character)] == ["Kade"]


async def test_what_a_draft_alters_reaches_no_later_change(store):
    async with store.change(1) as change:
        kade = change.add(Character(sheet=sheet("Kade"), owner=1)).id
    draft = store.draft(1)
    (await draft.get(Character, kade)).sheet.name = "Vex"
    draft.hand_on()
    async with store.change(1) as change:
        assert (await change.get(Character, kade)).label == "Kade"
