"""Where a player's data is kept."""

from msgspec import Struct

from infra.blocks import BlockStore
from infra.bot_accounts import BotAccountStore
from infra.materials import MaterialStore
from infra.players import PlayerStore
from infra.tickets import TicketStore
from infra.tokens import TokenStore
from infra.typed_texts import TypedTexts
from projections.ratings.reading import RatingTables


class Holdings(Struct, frozen=True, kw_only=True):
    """Every store that knows something of a player."""

    players: PlayerStore
    tokens: TokenStore
    bots: BotAccountStore
    blocks: BlockStore
    tickets: TicketStore
    typed_texts: TypedTexts
    materials: MaterialStore
    ratings: RatingTables
