"""Mayage's secrets: a card's solution and verdicts until it is settled, and others' answers."""

from msgspec.structs import replace

from domain.game import Event, Viewer
from domain.mayage.events import (
    ActivityResolved,
    CardAnswered,
    CardDrawn,
    ChallengeResolved,
    Drawn,
)
from domain.mayage.journey import Journey


def view_play(play: Journey, party: Viewer, now: Journey) -> Journey:
    if play.card is None:
        return play
    card = _view_card(play.card, party, now)
    verdicts = play.verdicts if card.shows_solution else dict.fromkeys(play.verdicts)
    return replace(play, card=card, verdicts=verdicts)


def view_event(event: Event, party: Viewer, now: Journey) -> Event:
    if isinstance(event, CardAnswered):
        if now.is_in_play(event.card.draw) and not party.is_game_master:
            event = replace(event, correct=None)
        if not party.is_game_master and event.color not in party.colors:
            event = replace(event, choice=None, typed=False)
    if isinstance(event, CardDrawn | CardAnswered | ChallengeResolved | ActivityResolved):
        return replace(event, card=_view_card(event.card, party, now))
    return event


def _view_card(card: Drawn, party: Viewer, now: Journey) -> Drawn:
    return replace(card, shows_solution=not now.is_in_play(card.draw) or party.is_game_master)
