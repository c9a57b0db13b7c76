"""The GraphQL schema. docs/schema.graphql is its printed form."""

import strawberry
from graphql import (
    GraphQLArgument,
    GraphQLInputField,
    GraphQLInputObjectType,
    GraphQLObjectType,
    GraphQLSchema,
    Undefined,
    assert_input_object_type,
)

from api.graphql.prices import Prices, set_prices
from api.schema import challenges, classes, lessons, moderation, node, site, tournaments
from api.schema.accounts.account import AccountMutations, AccountQueries
from api.schema.accounts.app_tokens import AppTokenMutations, AppTokenQueries
from api.schema.accounts.bot_accounts import BotAccountMutations, BotAccountQueries
from api.schema.accounts.sign_in import SignInMutations
from api.schema.analytics.queries import AnalyticsQueries
from api.schema.common.merging import merged_type
from api.schema.leaderboards.standings import LeaderboardQueries, LeaderboardSubscriptions
from api.schema.live.feed import FeedQueries, FeedSubscriptions
from api.schema.live.lists import ListSubscriptions
from api.schema.live.notices import NoticeSubscriptions
from api.schema.live.presence import NicknameMutations, PhraseMutations, PresenceSubscriptions
from api.schema.lobby.quick_match import (
    QuickMatchMutations,
    QuickMatchQueries,
    QuickMatchSubscriptions,
)
from api.schema.play.events import EVENT_TYPES
from api.schema.play.move_mutations import MOVE_MUTATIONS
from api.schema.play.queries import GameQueries
from api.schema.play.subscriptions import GameSubscriptions
from api.schema.play.table_mutations import TableMutations
from api.schema.prices import PRICES
from api.schema.registry import GAMES

_PARTS = (
    challenges.PARTS,
    classes.PARTS,
    lessons.PARTS,
    moderation.PARTS,
    node.PARTS,
    site.PARTS,
    tournaments.PARTS,
)


def _hide_null_defaults(served: GraphQLSchema) -> None:
    """`= None` in Python makes an input optional, and needs no `= null` in the schema."""
    inputs: list[GraphQLArgument | GraphQLInputField] = []
    for named in served.type_map.values():
        if isinstance(named, GraphQLInputObjectType):
            inputs += named.fields.values()
        elif isinstance(named, GraphQLObjectType):
            inputs += (given for field in named.fields.values() for given in field.args.values())
    for given in inputs:
        if given.default_value is None:
            given.default_value = Undefined


# Strawberry only declares the types. api/graphql executes operations on graphql-core's schema.
schema: GraphQLSchema = strawberry.Schema(
    query=merged_type(
        "Query",
        "Reads. Public games need no sign-in.",
        AccountQueries,
        AppTokenQueries,
        BotAccountQueries,
        GameQueries,
        FeedQueries,
        QuickMatchQueries,
        LeaderboardQueries,
        AnalyticsQueries,
        *(part for game in GAMES for part in game.queries),
        *(part for each in _PARTS for part in each.queries),
    ),
    mutation=merged_type(
        "Mutation",
        "Commands. One that is refused answers with a Refusal, not with an error.",
        SignInMutations,
        AccountMutations,
        AppTokenMutations,
        BotAccountMutations,
        QuickMatchMutations,
        PhraseMutations,
        NicknameMutations,
        TableMutations,
        *MOVE_MUTATIONS,
        *(part for game in GAMES for part in game.mutations),
        *(part for each in _PARTS for part in each.mutations),
    ),
    subscription=merged_type(
        "Subscription",
        "Streams of updates.",
        GameSubscriptions,
        FeedSubscriptions,
        ListSubscriptions,
        NoticeSubscriptions,
        PresenceSubscriptions,
        QuickMatchSubscriptions,
        LeaderboardSubscriptions,
        *(part for each in _PARTS for part in each.subscriptions),
    ),
    types=EVENT_TYPES,
)._schema
set_prices(schema, Prices.merged(PRICES, *(each.prices for each in _PARTS)))
_hide_null_defaults(schema)
# Strawberry does not pass `one_of` on to graphql-core, which needs it to validate and to print.
assert_input_object_type(schema.type_map["RulesInput"]).is_one_of = True
