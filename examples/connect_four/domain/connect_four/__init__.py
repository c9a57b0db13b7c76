"""Connect Four: two players drop discs into a grid, and the first to line up four wins."""

from domain.connect_four import bot, rules
from domain.connect_four.events import ConnectFourOpening, ConnectFourOptions, DiscDropped
from domain.descriptor import Bots, Game, Rules, Simulation

RULES = Rules(
    check_options=rules.check_options,
    deal=rules.deal,
    begin=rules.begin,
    decide=rules.decide,
    evolve=rules.evolve,
    legal_moves=rules.legal_moves,
    scores=rules.scores,
)

GAME = Game(
    options=ConnectFourOptions,
    opening=ConnectFourOpening,
    events=(DiscDropped,),
    min_seats=2,
    max_seats=2,
    pools=("CONNECT_FOUR",),
    rules={1: RULES},
    public={
        ConnectFourOptions: ("columns",),
        ConnectFourOpening: ("first",),
        DiscDropped: ("color", "column", "row"),
    },
    bots=Bots(move=bot.bot_move, simulations={"connect-four": Simulation(ConnectFourOptions())}),
)
