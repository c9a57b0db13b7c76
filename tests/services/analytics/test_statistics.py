import json
from collections import Counter
from statistics import mean, median, median_low

import pytest

from services.analytics.inference import fit_to_fair_die, wilson_interval
from tests.services.analytics.past import FRENCH, TYPED
from tests.services.analytics.recount import Recount, raw_games, seats_of
from tests.support.documents import BRIEF_UPDATE, everything
from tests.support.labyrinth_match import Match
from tests.support.tables import open_table

STATISTICS = f"""query ($filter: StatisticsFilter) {{
    statistics(filter: $filter) {everything("Statistics")}
}}"""
RECORD = """query ($player: ID, $rival: ID!, $filter: StatisticsFilter) {
    playerRecord(playerId: $player, filter: $filter) {
        wins { trials successes }
        rivals { rival { id } games }
        headToHead(rivalId: $rival) { games ahead level behind }
    }
}"""
ON_ONE_DEVICE = """query ($player: ID, $filter: StatisticsFilter) {
    playerRecord(playerId: $player, filter: $filter) { gamesOnOneDevice wins { trials successes } }
}"""
ALL = {"includeBots": True, "includeClockMoves": True, "includeSimulated": True}
FILTERS = [
    (None, {}),
    ({"includeBots": True}, {"also": ["bot"]}),
    ({"includeClockMoves": True}, {"also": ["clock"]}),
    ({"includeSimulated": True}, {"also": ["simulation"]}),
    (ALL, {"also": ["bot", "clock", "simulation"]}),
    ({"kind": "MAYAGE"}, {"options": {"kind": "MAYAGE"}}),
    ({"variant": {"expert": True}}, {"options": {"expert": True}}),
    (
        {"variant": {"expert": False, "crossroads": 0}},
        {"options": {"expert": False, "crossroads": 0}},
    ),
    (
        {"variant": {"umbrellaAward": "FIRST_CORRECT"}},
        {"options": {"umbrella_award": "FIRST_CORRECT"}},
    ),
    *(
        ({"since": since, "until": until}, {"since": since, "until": until})
        for since, until in [
            ("2030-01-30", "2030-01-30"),
            ("2030-01-31", "2030-03-01"),
            ("2030-02-01", "2030-02-28"),
            ("2030-02-02", "2030-03-30"),
            ("0001-01-01", "9999-12-31"),
            ("1990-01-01", "1990-12-31"),
        ]
    ),
]


def rates(listed, *names):
    return {
        tuple(map(entry.get, names)): (entry["success"]["successes"], entry["success"]["trials"])
        for entry in listed
    }


def rates_of(tries):
    tried = Counter(key for key, _ in tries)
    return {key: (tries.count((key, True)), count) for key, count in tried.items()}


def skill_of(deck, key):
    return next(card.skill for card in FRENCH.content.deck(deck) if card.key == key)


@pytest.mark.parametrize(("given", "meaning"), FILTERS, ids=[str(given) for given, _ in FILTERS])
async def test_each_statistic_equals_a_count_over_the_raw_events(people, log, given, meaning):
    raw = Recount(await raw_games(log), **meaning)

    found = (await people[-1].data(STATISTICS, filter=given))["statistics"]

    del found["games"]["__typename"]
    assert +Counter(found["games"]) == +raw.games
    minutes = [seconds / 60 for seconds in raw.seconds]
    for length, values in [(found["turns"], raw.turns), (found["minutes"], minutes)]:
        bars = {bar["value"]: bar["games"] for bar in length["histogram"]}
        assert bars == Counter(map(int, values))
        assert length["mean"] == (pytest.approx(mean(values)) if values else None)
        assert length["median"] == (int(median_low(values)) if values else None)
        assert length["interpolatedMedian"] == (median(map(int, values)) if values else None)
    assert [
        (each["tableSize"], each["position"], each["wins"]["successes"], each["wins"]["trials"])
        for each in found["winsByPosition"]
    ] == [
        (size, place, pytest.approx(raw.wins[size, place]), games)
        for size, games in sorted(raw.tables.items())
        for place in range(1, size + 1)
    ]
    maze, quiz = found["labyrinth"], found["mayage"]
    assert +Counter({each["arrow"]: each["count"] for each in maze["arrows"]}) == raw.arrows
    cells = {(each["cell"]["row"], each["cell"]["column"]): each["count"] for each in maze["cells"]}
    assert +Counter(cells) == raw.cells
    assert quiz["die"]["faces"] == [raw.faces[face] for face in range(1, 7)]
    fit = fit_to_fair_die(quiz["die"]["faces"]) or (None, None)
    assert (quiz["die"]["chiSquare"], quiz["die"]["pValue"]) == fit
    shipped = [(deck, key, passed) for pack, deck, key, passed in raw.tries if pack == "fr"]
    assert rates(quiz["worlds"], "deck") == rates_of([((d,), ok) for _, d, _, ok in raw.tries])
    assert rates(quiz["cards"], "deck", "key") == rates_of([((d, k), ok) for d, k, ok in shipped])
    assert rates(quiz["skills"], "skill") == rates_of(
        [((skill_of(deck, key),), passed) for deck, key, passed in shipped]
    )
    assert not any(text in json.dumps(found, ensure_ascii=False) for text in TYPED)


async def test_the_past_has_something_for_each_switch_to_let_in(log):
    streams = await raw_games(log)
    plain = Recount(streams)

    for source in ("bot", "clock", "simulation"):
        wider = Recount(streams, also=[source])
        assert wider.arrows.total() > plain.arrows.total() > 0
        assert wider.faces.total() > plain.faces.total() > 30
        assert len(wider.tries) > len(plain.tries) > 0
    assert plain.games["abandoned"] == 1
    assert plain.games["started"] == plain.games["finished"] + 3  # and two are running


async def test_a_record_counts_a_private_game_only_for_those_it_is_about(people, log):
    ann, bob, *_ = people
    results = [
        (events[0].terms["visibility"], {s.player: events[-1].ranks[c] for c, s in seats.items()})
        for events in Recount(await raw_games(log)).finished
        for seats in [seats_of(events)]
    ]
    seen = set()

    for viewer in people:
        record = (await viewer.data(RECORD, player=ann.id, rival=bob.id))["playerRecord"]

        public = [ranks for visibility, ranks in results if visibility == "PUBLIC"]
        every = [ranks for _, ranks in results]
        own = [ranks[ann.id] for ranks in (every if viewer is ann else public) if ann.id in ranks]
        met = [
            ranks[bob.id] - ranks[ann.id]
            for ranks in (every if viewer in (ann, bob) else public)
            if {ann.id, bob.id} <= ranks.keys()
        ]
        assert record["wins"] == {"trials": len(own), "successes": own.count(1)}
        assert record["headToHead"] == {
            "games": len(met),
            "ahead": sum(lead > 0 for lead in met),
            "level": met.count(0),
            "behind": sum(lead < 0 for lead in met),
        }
        assert record["rivals"][0] == {"rival": {"id": bob.id}, "games": len(met)}
        seen.add((len(own), len(met)))
    assert len(seen) == 3


async def test_a_game_is_counted_as_soon_as_it_has_ended(ann, bob):
    match = await Match.started(ann, bob)
    await bob.do("leaveGame", "{ __typename }", gameId=match.id)

    record = (await ann.data(RECORD, rival=bob.id))["playerRecord"]

    assert record["wins"] == {"trials": 1, "successes": 1}


async def test_a_game_on_one_device_is_counted_apart_and_is_no_win(ann, bob):
    async def finished(host, *others):
        game_id = await open_table(host, *others, visibility="PRIVATE")
        await host.do("joinGame", BRIEF_UPDATE, gameId=game_id, extraSeat=True)
        await host.do("startGame", BRIEF_UPDATE, gameId=game_id)
        await host.do("leaveGame", BRIEF_UPDATE, gameId=game_id, color="RED")
        return game_id

    async def counted(viewer, **given):
        record = (await viewer.data(ON_ONE_DEVICE, player=ann.id, filter=given))["playerRecord"]
        return record["gamesOnOneDevice"], record["wins"]["trials"], record["wins"]["successes"]

    await finished(ann)
    await ann.do("leaveGame", BRIEF_UPDATE, gameId=await finished(ann, bob))

    assert await counted(ann) == (1, 1, 0)
    assert await counted(ann, variant={"expert": False}, since="2001-01-01") == (1, 1, 0)
    assert await counted(bob) == (0, 0, 0)
    for given in ({"kind": "MAYAGE"}, {"variant": {"expert": True}}, {"until": "2001-01-01"}):
        assert await counted(ann, **given) == (0, 0, 0)


async def test_bad_input_is_named_and_an_unknown_player_has_an_empty_record(people):
    for days, named in [
        ({"since": "2030-02-30"}, "2030-02-30"),
        ({"since": "2030-02-02", "until": "2030-02-01"}, "since"),
    ]:
        (error,) = (await people[0].request(STATISTICS, filter=days))["errors"]
        assert named in error["message"]
        assert error["extensions"]["code"] != "INTERNAL_ERROR"
    for player in ("nobody\0", None):
        record = (await people[-1].data(RECORD, player=player, rival="x"))["playerRecord"]
        assert record == {"wins": {"trials": 0, "successes": 0}, "rivals": [], "headToHead": None}


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [(5, 10, (0.2366, 0.7634)), (0, 20, (0, 0.1611)), (81, 263, (0.2553, 0.3662)), (0, 0, (0, 1))],
)
def test_wilson_intervals_have_their_known_values(successes, trials, interval):
    assert wilson_interval(successes, trials) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("chi_square", "p_value"), [(0, 1), (1.610, 0.9), (11.070, 0.05), (20.515, 0.001)]
)
def test_the_chi_square_test_has_the_critical_values_of_the_tables(chi_square, p_value):
    each = 10**8
    stray = round((chi_square * each / 2) ** 0.5)

    fit = fit_to_fair_die([each + stray, each - stray, each, each, each, each])

    assert fit == pytest.approx((chi_square, p_value), rel=1e-3)
    assert fit_to_fair_die([29, 0, 0, 0, 0, 0]) is None
