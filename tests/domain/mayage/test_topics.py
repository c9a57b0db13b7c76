"""A table that keeps to chosen worlds or skills (M20)."""

import pytest
from msgspec.structs import replace

from domain.mayage.decks import check_options, skills_of
from domain.mayage.options import MayageOptions
from tests.domain.mayage.trips import Trip, card, pack_of
from tests.domain.sitting import RED

PACK = pack_of(card("a", skill="sums"), card("b", skill="clocks"), card("c", skill="sums"))


def next_card(trip):
    trip.visit_red()
    drawn = trip.play.card
    trip.answer_all()
    return (drawn.deck, drawn.key)


def test_skills_are_numbered_by_first_appearance():
    assert skills_of(PACK) == ("sums", "clocks")


def test_a_topics_card_wins_the_object_of_the_world_where_it_is_drawn():
    trip = Trip.begun(MayageOptions(worlds=("time",)), pack=PACK)

    _, resolved = trip.win_object("nature")

    assert (resolved.card.deck, resolved.card.drawn_for) == ("time", "nature")
    assert trip.play.explorers[RED].suitcase == ("nature",)


def test_no_card_of_a_topic_comes_again_until_all_have_come():
    trip = Trip.begun(MayageOptions(worlds=("body", "time"), skills=(0,)), pack=PACK)
    topic = [("body", "a"), ("body", "c"), ("time", "a"), ("time", "c")]

    for _ in range(3):
        assert sorted(next_card(trip) for _ in topic) == topic


def test_a_topic_keeps_to_the_tables_level_unless_it_has_no_card_there():
    pack = pack_of(card("easy", level=1), card("hard", level=3))

    def keys_at(level):
        trip = Trip.begun(MayageOptions(level=level, worlds=("time",)), pack=pack)
        return {next_card(trip)[1] for _ in range(4)}

    assert (keys_at(3), keys_at(2)) == ({"hard"}, {"easy", "hard"})


@pytest.mark.parametrize(
    ("topic", "reason"),
    [
        ({"worlds": ("umbrella",)}, "NO_SUCH_WORLD"),
        ({"skills": (2,)}, "NO_SUCH_SKILL"),
        ({"skills": (-1,)}, "NO_SUCH_SKILL"),
        ({"worlds": ("time",), "skills": (1,)}, "TOPIC_HAS_NO_CARD"),
        ({"skills": (1,)}, "TOPIC_NEEDS_GAME_MASTER"),
    ],
)
def test_a_topic_that_cannot_be_played_is_refused(topic, reason):
    mime = card("mime", performed=True, skill="mime")
    pack = replace(pack_of(card(skill="sums")), umbrella=(mime,))

    assert check_options(MayageOptions(**topic), pack).reason == reason
