from datetime import timedelta

from infra.stores.tickets import Ticket
from services.lobby.pairing import FIRST_WINDOW, WIDENING_PER_SECOND, tables_for
from tests.support.logs import NOON


def tables(ratings, size=2, after_seconds=0, blocks=None):
    waiting = {
        Ticket(name, b"", rating, NOON, None, False): frozenset((blocks or {}).get(name, ()))
        for name, rating in ratings.items()
    }
    found = tables_for(waiting, size, NOON + timedelta(seconds=after_seconds))
    return [[ticket.player_id for ticket in table] for table in found]


def test_whoever_has_waited_longest_gets_the_nearest_in_rating():
    ratings = {"ann": 1000, "bob": 1100, "cleo": 1010, "dan": 1120, "eve": 1050}

    assert tables(ratings) == [["ann", "cleo"], ["bob", "dan"]]


def test_players_far_apart_meet_only_after_a_wait():
    ratings = {"ann": 1000, "bob": 1000 + FIRST_WINDOW + 3 * WIDENING_PER_SECOND}

    assert tables(ratings, after_seconds=2.9) == []
    assert tables(ratings, after_seconds=3) == [["ann", "bob"]]


def test_somebody_who_suits_nobody_holds_nobody_up():
    assert tables({"ann": 3000, "bob": 1000, "cleo": 1000}) == [["bob", "cleo"]]


def test_a_table_is_full_or_is_not_made():
    ratings = dict.fromkeys(["ann", "bob", "cleo", "dan", "eve"], 1000)

    assert tables(ratings, size=3) == [["ann", "bob", "cleo"]]


def test_a_block_keeps_any_two_of_a_table_apart_whichever_made_it():
    ratings = dict.fromkeys(["ann", "bob", "cleo", "dan"], 1000)

    for blocks in ({"bob": ["cleo"]}, {"cleo": ["bob"]}):
        assert tables(ratings, 3, after_seconds=3600, blocks=blocks) == [["ann", "bob", "dan"]]
