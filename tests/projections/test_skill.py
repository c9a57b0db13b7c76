"""How one game changes ratings."""

from itertools import permutations

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from projections.ratings.skill import STARTING_RATING, Skill, after_game, with_proof

REGULAR = Skill(played=50, evidence=50, beaten=tuple("abcde"))

skills = st.builds(
    Skill,
    mu=st.floats(0, 60),
    sigma=st.floats(0.5, Skill().sigma),
    played=st.integers(0, 6),
    beaten=st.sampled_from([(), REGULAR.beaten]),
)


def play(*players, ranks=None, averages_ties=True):
    """The first wins, and so on down."""
    ranks = ranks or range(1, len(players) + 1)
    proven = [player.is_proven for player in players]
    return after_game(players, ranks, proven, averages_ties=averages_ties)


def after_beating(rival, times):
    player = Skill()
    for _ in range(times):
        player, rival = play(player, rival)
    return player


@pytest.mark.parametrize(("ranks", "averages_ties"), [([2, 1, 2, 4], False), ([2, 1, 3, 4], True)])
def test_between_regulars_it_is_plackett_luce(ranks, averages_ties):
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in range(4)], ranks=ranks)

    rated = play(*[REGULAR] * 4, ranks=ranks, averages_ties=averages_ties)

    assert [skill.mu for skill in rated] == pytest.approx([team[0].mu for team in expected])


@seed(15)
@given(skills, st.lists(st.none() | skills, max_size=2), st.permutations(range(4)), st.data())
def test_among_equals_nobody_gains_more_than_somebody_ranked_above(equal, others, seats, data):
    players = [equal, equal, *(other or equal for other in others)]
    players = [players[seat] for seat in seats if seat < len(players)]
    scores = [data.draw(st.integers(0, 3)) for _ in players]
    ranks = [1 + sum(other > own for other in scores) for own in scores]

    after = play(*players, ranks=ranks)

    for one, other in permutations(range(len(players)), 2):
        if players[one] == players[other] and ranks[one] <= ranks[other]:
            assert after[one].rating >= after[other].rating


@seed(15)
@given(skills, skills, st.sampled_from([[1, 1], [1, 2]]))
def test_between_two_players_both_ways_of_rating_a_tie_agree(one, other, ranks):
    """Which is why a table of two need not pin the newer."""
    old, new = (play(one, other, ranks=ranks, averages_ties=way) for way in (False, True))

    for before, after in zip(old, new, strict=True):
        assert (after.mu, after.sigma) == pytest.approx((before.mu, before.sigma))


@given(st.lists(skills, min_size=2, max_size=4))
def test_the_winner_never_falls_and_the_last_never_rises(players):
    after = play(*players)

    assert after[0].rating >= players[0].rating
    assert after[-1].rating <= players[-1].rating


@pytest.mark.parametrize("guests_at_a_time", [1, 3])
@pytest.mark.parametrize("games_each", [1, 5, 50])
def test_any_number_of_wins_over_guests_stays_below_ten_over_a_regular(
    guests_at_a_time, games_each
):
    farmer = Skill()
    for _ in range(300 // games_each):
        guests = [Skill()] * guests_at_a_time
        for _ in range(games_each):
            farmer, *guests = play(farmer, *guests)

    assert STARTING_RATING < farmer.rating < after_beating(REGULAR, 10).rating
    assert farmer.is_provisional == (games_each == 1)
    assert games_each >= 10 or farmer.rating < after_beating(Skill(), 10).rating


def test_a_proven_accomplice_at_the_table_does_not_make_new_guests_count_again():
    farmer, accomplice = Skill(), REGULAR
    for _ in range(200):
        farmer, *_, accomplice = play(farmer, Skill(), Skill(), accomplice)

    assert farmer.rating < after_beating(REGULAR, 200).rating + 50


def test_above_the_ceiling_an_unproven_rival_neither_gives_nor_takes():
    strong = after_beating(REGULAR, 10)

    assert play(strong, Skill())[0].rating == play(Skill(), strong)[1].rating == strong.rating


def test_two_friends_alone_get_ratings_that_keep_moving():
    better, other = Skill(), Skill()
    for game in range(60):
        before = (better.rating, other.rating)
        better, other = play(better, other, ranks=[2, 1] if game % 3 == 0 else [1, 2])
        assert (better.rating, other.rating) != before

    assert better.rating > other.rating > STARTING_RATING
    assert (better.is_provisional, other.is_provisional) == (False, False)


def test_proof_takes_five_wins_each_over_somebody_new():
    player = Skill()
    for ranks in [{"me": 1, "a": 2, "b": 3, "c": 4}, {"me": 1, "a": 2}, {"me": 2, "d": 1}]:
        player = with_proof(player, "me", ranks)
    flags = []
    for rival in "wxyz":
        player = with_proof(player, "me", {"me": 1, rival: 2})
        flags.append(player.is_proven)

    assert flags == [False, False, False, True]


def test_five_games_against_regulars_end_the_provisional_flag():
    player, flags = Skill(), []
    for _ in range(5):
        player, _ = play(player, REGULAR)
        flags.append(player.is_provisional)

    assert flags == [True, True, True, True, False]
