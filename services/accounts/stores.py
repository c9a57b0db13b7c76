"""Where a player's data is kept."""

from msgspec import Struct

from infra.eventlog.typed_texts import TypedTexts
from infra.stores.app_tokens import AppTokenStore
from infra.stores.blocks import BlockStore
from infra.stores.bot_accounts import BotAccountStore
from infra.stores.materials import MaterialStore
from infra.stores.pictures import PictureStore
from infra.stores.players import PlayerStore
from infra.stores.tickets import TicketStore
from infra.stores.tokens import TokenStore
from projections.ratings.reading import RatingTables
from services.accounts.data_holders import DataHolder


class PlayerDataStores(Struct, frozen=True, kw_only=True):
    """Every store that knows something of a player."""

    players: PlayerStore
    tokens: TokenStore
    app_tokens: AppTokenStore
    bots: BotAccountStore
    blocks: BlockStore
    tickets: TicketStore
    typed_texts: TypedTexts
    materials: MaterialStore
    pictures: PictureStore
    holders: list[DataHolder]  # each capability adds its own
    ratings: RatingTables
