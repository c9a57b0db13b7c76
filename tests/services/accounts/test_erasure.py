"""Erasure in steps, and the sweep that erases lapsed guests."""

import asyncio

import pytest

from domain.mayage.options import MayageOptions
from domain.table.commands import Create
from domain.table.events import Visibility
from infra.errors import Unavailable
from infra.eventlog import typed_texts
from infra.settings import read_settings
from services import wiring
from services.accounts import erasure
from services.accounts.names import Language
from services.packs.authoring import Upload
from tests.support.commands import tablee
from tests.support.mayage_match import pack_input

UPLOAD = Upload(pack_input("question,answer\nWho says zzyzx?,nobody\n")["file"], "Mine")
# Lets two packs be blanked, and no more.
BREAKS_DOWN = """
    CREATE SEQUENCE changes;
    CREATE FUNCTION break_down() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF nextval('changes') > 2 THEN RAISE disk_full; END IF;
        RETURN NEW;
    END $$;
    CREATE TRIGGER fault BEFORE UPDATE ON materials FOR EACH ROW EXECUTE FUNCTION break_down()
"""
REFUSES = """
    CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'no'; END $$;
    CREATE TRIGGER fault BEFORE DELETE ON tickets EXECUTE FUNCTION refuse();
    ALTER TABLE tickets DROP CONSTRAINT tickets_player_id_fkey;  -- or no guest could be deleted
    CREATE TRIGGER fault BEFORE DELETE ON players
    FOR EACH ROW WHEN (OLD.name = 'stuck') EXECUTE FUNCTION refuse()
"""


@pytest.fixture
async def services(own_urls):
    settings = read_settings(own_urls | {"TABLEE_RATE_LIMITS": "off"})
    async with wiring.replica(settings, serves=False) as running:
        yield running


async def guest(services):
    return (await services.accounts.sessions.sign_in_as_guest(Language.EN)).profile.id


async def owner_of_used_versions(services, count):
    owner = await guest(services)
    key = (await services.packs.authoring.add(owner, "", UPLOAD)).key
    for _ in range(count):
        await services.lobby.creation.create(
            owner, Create(MayageOptions(), key, visibility=Visibility.PRIVATE), None
        )
        await services.packs.authoring.replace(owner, "", UPLOAD, key)
    return owner


async def run(database, script):
    async with database.connection() as connection:
        await connection.execute(script)


async def readable_packs(database):
    return await database.fetch_value(
        "SELECT count(*) FROM materials WHERE content::text ~ 'zzyzx'"
    )


async def people(database):
    return [name for (name,) in await database.fetch("SELECT name FROM players WHERE NOT is_bot")]


async def test_an_interrupted_erasure_keeps_its_progress_and_is_finished_by_asking_again(
    services, database, own_urls
):
    owner = await owner_of_used_versions(services, 5)
    await run(database, BREAKS_DOWN)

    with pytest.raises(Unavailable):
        await services.accounts.erasure.erase(owner)

    assert (await readable_packs(database), len(await people(database))) == (3, 1)
    await tablee("verify", **own_urls)
    await run(database, "DROP TRIGGER fault ON materials")
    await asyncio.gather(*(services.accounts.erasure.erase(owner) for _ in range(2)))
    assert (await readable_packs(database), await people(database)) == (0, [])
    assert await services.play.games.unfinished() == []
    await tablee("verify", **own_urls)


async def test_a_pack_that_is_uploaded_and_used_during_an_erasure_is_erased_too(
    services, database, own_urls, monkeypatch
):
    owner, withdraw = await guest(services), services.moderation.withdraw

    async def upload_once(_player):
        monkeypatch.setattr(services.moderation, "withdraw", withdraw)
        key = (await services.packs.authoring.add(owner, "", UPLOAD)).key
        await services.lobby.creation.create(
            owner, Create(MayageOptions(), key, visibility=Visibility.PRIVATE), None
        )

    monkeypatch.setattr(services.moderation, "withdraw", upload_once)
    await services.accounts.erasure.erase(owner)

    assert (await readable_packs(database), await services.play.games.unfinished()) == (0, [])
    await tablee("verify", **own_urls)


async def test_typed_texts_are_read_and_erased_whole_across_batches(services, database):
    owner, count = await guest(services), 2 * typed_texts.BATCH + 1
    await database.fetch(
        "INSERT INTO typed_texts SELECT $1, n, $1, n, now() FROM generate_series(1, $2) AS n",
        owner,
        count,
    )

    read = [
        kept.text async for batch in services.play.typed_texts.of_player(owner) for kept in batch
    ]
    await services.accounts.erasure.erase(owner)

    assert read == [str(number + 1) for number in range(count)]
    assert await database.fetch_value("SELECT count(*) FROM typed_texts") == 0


async def test_failures_stop_no_sweep_and_those_who_failed_are_tried_last(
    services, database, monkeypatch
):
    monkeypatch.setattr(erasure, "GUESTS_PER_PAGE", 2)
    stuck = sorted([await guest(services) for _ in range(6)])[:3]
    await database.fetch("UPDATE players SET name = 'stuck' WHERE id = ANY($1::uuid[])", stuck)
    await run(database, f"{REFUSES}; UPDATE tokens SET expires_at = 'epoch'")

    await services.accounts.erasure.sweep()

    assert await people(database) == ["stuck"] * 3
    tried, erase = [], services.accounts.erasure.erase
    monkeypatch.setattr(
        services.accounts.erasure, "erase", lambda id_: tried.append(id_) or erase(id_)
    )
    later = [await guest(services) for _ in range(8)]
    await run(database, "DROP TRIGGER fault ON players; UPDATE tokens SET expires_at = 'epoch'")
    await services.accounts.erasure.sweep()
    assert (tried, await people(database)) == (sorted(later) + stuck, [])
