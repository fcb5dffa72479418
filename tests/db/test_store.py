import time

import pytest
from pydantic import ValidationError

from db.journal import Entry
from db.records.character import Character
from db.store import Store
from rules.errors import Refusal
from tests.harness import last_undoable
from tests.sheets import sheet


@pytest.fixture
async def store(tmp_path):
    opened = Store(tmp_path / "new" / "test.db", time.time)
    await opened.open()
    yield opened
    await opened.close()


@pytest.fixture
async def kade(store):
    async with store.change(1) as change:
        return change.add(Character(sheet=sheet(), owner=5, campaign="c")).id


async def set_credits(store, record_id, amount, undoable=True):
    async with store.change(1) as change:
        (await change.get(Character, record_id)).sheet.credits = amount
        change.log(Entry("c", None, 5, 0, "credits", f"set {amount}", "", None, ""), undoable=undoable)


async def credits_of(store, record_id):
    return (await store.draft(1).get(Character, record_id)).sheet.credits


async def undo(store):
    async with store.change(1) as change:
        await change.take_back(await last_undoable(change, "c"))


async def test_another_server_cannot_read_a_record(store, kade):
    assert await store.draft(2).get(Character, kade) is None
    assert await store.draft(2).find(Character, owner=5) == []


async def test_a_refused_change_stores_nothing_and_leaves_nothing_in_memory(store, kade):
    with pytest.raises(Refusal):
        async with store.change(1) as change:
            (await change.get(Character, kade)).sheet.credits = 9
            raise Refusal("no")
    async with store.change(1) as change:
        assert (await change.get(Character, kade)).sheet.credits == 0


async def test_a_record_that_could_not_be_opened_is_never_stored(store, kade):
    with pytest.raises(ValidationError):
        await set_credits(store, kade, -1)
    assert await credits_of(store, kade) == 0


async def test_undo_goes_back_through_the_last_hundred_changes(store, kade):
    for amount in range(1, 104):
        await set_credits(store, kade, amount)
    for _ in range(100):
        await undo(store)
    assert await credits_of(store, kade) == 3
    assert await last_undoable(store.draft(1), "c") is None


async def test_undo_refuses_a_record_that_has_changed_in_another_way(store, kade):
    await set_credits(store, kade, 1)
    await set_credits(store, kade, 2, undoable=False)
    with pytest.raises(Refusal, match="changed in another way"):
        await undo(store)
    assert await credits_of(store, kade) == 2


async def test_a_closed_database_is_one_whole_file(store, kade):
    await set_credits(store, kade, 7)
    await store.close()
    assert [path.name for path in store.path.parent.iterdir()] == ["test.db"]
