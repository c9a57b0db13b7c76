"""Mayage. See docs/rules/mayage.md."""

import dataclasses

from domain.descriptor import Analysis, Bots, Game, Rules, Simulation
from domain.mayage import (
    bot,
    counters,
    decks,
    journey,
    judging,
    quiz,
    replay,
    rules,
    version_2,
    view,
)
from domain.mayage.events import EVENTS, PUBLIC, MayageOpening
from domain.mayage.options import MayageOptions
from domain.mayage.pack import Pack

RULES = Rules(
    check_options=decks.check_options,
    host_may_name_first=False,
    deal=journey.deal,
    begin=journey.begin,
    decide=rules.decide,
    follow_up=rules.follow_up,
    neutral_move=rules.neutral_move,
    legal_moves=rules.legal_moves,
    evolve=journey.evolve,
    withdraw=journey.withdraw,
    waiting_for=journey.waiting_for,
    timed_span=journey.timed_span,
    performers=judging.performers,
    scores=journey.scores,
    view_play=view.view_play,
    view_event=view.view_event,
)
RULES_2 = dataclasses.replace(
    RULES, decide=version_2.decide, follow_up=version_2.follow_up, timed_span=version_2.timed_span
)

GAME = Game(
    options=MayageOptions,
    opening=MayageOpening,
    events=EVENTS,
    material=Pack,
    skills=decks.skills_of,
    min_seats=2,
    max_seats=4,
    pools=("MAYAGE",),
    rules={1: RULES, 2: RULES_2},
    public=PUBLIC,
    release_1_options=("game_master", "umbrella_award", "level"),
    bots=Bots(
        move=bot.bot_move,
        simulations={"mayage": Simulation(MayageOptions(), material_id="fr")},
    ),
    quiz=quiz.QUIZ,
    analysis=Analysis(
        increments=counters.increments,
        replay_move=replay.replay_move,
        sql_views=("rolls", "card_results", "answers", "cards", "choice_counts"),
    ),
)
