"""Connect Four in the GraphQL schema."""

from api.graphql.prices import Prices
from api.schema.common.descriptor import GameSchema
from api.schema.connect_four import types
from domain.connect_four import GAME

SCHEMA = GameSchema(
    game=GAME,
    title="Connect Four",
    summary="a race to line up four discs",
    rules_input=types.ConnectFourRulesInput,
    rules=types.ConnectFourRules,
    state=types.ConnectFourState,
    events=[types.DiscDropped],
    moves=[types.DropDiscInput],
    prices=Prices(lengths={"ConnectFourState.columns": 42}),
)
