"""Junior Labyrinth. See docs/rules/labyrinth.md."""

from domain.descriptor import Analysis, Bots, Flag, Game, PositionTable, Rules, Simulation
from domain.labyrinth import bot, counters, maze, options, replay, rules, setup, view
from domain.labyrinth.events import EVENTS, PUBLIC, LabyrinthOpening
from domain.labyrinth.layout import JUNIOR
from domain.labyrinth.options import LabyrinthOptions
from domain.labyrinth.positions import Position, positions

RULES = Rules(
    check_options=options.check_options,
    deal=setup.deal,
    begin=maze.begin,
    decide=rules.decide,
    follow_up=rules.follow_up,
    neutral_move=rules.neutral_move,
    legal_moves=rules.legal_moves,
    evolve=maze.evolve,
    withdraw=maze.withdraw,
    scores=maze.scores,
    view_play=view.view_play,
    view_event=view.view_event,
)

_CROSSROADS = Flag(
    range(JUNIOR.max_crossroads + 1),
    "How many, in the standard game of Labyrinth. All of them by default.",
)

GAME = Game(
    options=LabyrinthOptions,
    opening=LabyrinthOpening,
    events=EVENTS,
    min_seats=2,
    max_seats=4,
    pools=("LABYRINTH", "LABYRINTH_EXPERT"),
    rules={1: RULES},
    public=PUBLIC,
    release_1_options=("expert", "crossroads", "allow_reversal", "theme"),
    bots=Bots(
        move=bot.bot_move,
        simulations={
            "labyrinth": Simulation(LabyrinthOptions.chosen(), flags={"crossroads": _CROSSROADS}),
            "labyrinth-expert": Simulation(LabyrinthOptions.chosen(expert=True)),
        },
    ),
    analysis=Analysis(
        increments=counters.increments,
        replay_move=replay.replay_move,
        sql_views=("insertions", "pawn_moves"),
        positions=PositionTable("positions", Position, positions),
    ),
)
