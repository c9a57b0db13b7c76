"""What a player may know of moderation: their own sanctions, and the reports that they sent."""

from collections.abc import Hashable
from datetime import datetime
from typing import Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import described, publish_enum, resolver
from api.schema.common.players import Player, load_player
from domain.actors import PlayerId
from infra.stores import sanctions
from infra.stores.reports import ReportReason, StoredReport
from infra.stores.sanctions import SanctionKind
from services.safety import news
from services.safety.waits import WaitCause

SENT_PREFIX = "sent:"  # Relay needs a MyReport and its Report to have different ids

publish_enum(
    ReportReason,
    "What a player is reported for.",
    {
        ReportReason.STALLING: "Keeping the others waiting on purpose.",
        ReportReason.PESTERING: "Bothering somebody, as with phrases.",
        ReportReason.CHEATING: "Playing unfairly.",
    },
)
publish_enum(
    SanctionKind,
    "What a sanction does.",
    {
        SanctionKind.WARNING: "Nothing but tell its player.",
        SanctionKind.MUTE: "`say` is refused.",
        SanctionKind.BAN: "All is refused but `myConduct`, `myData`, `deleteMe` and `signOut`.",
    },
)
publish_enum(
    WaitCause,
    "Why somebody is kept from public play.",
    {
        WaitCause.LEFT_GAMES: "They have abandoned or stalled several public games.",
        WaitCause.NEW_GUEST: "They arrived from the address of a fresh ban.",
    },
)


@strawberry.type(description="A warning, a mute or a ban. It does not say who gave it.")
class Sanction:
    id: strawberry.ID = described("For `acknowledgeConduct`.")
    kind: SanctionKind = described("What it does.")
    reason: str = described("As the moderator typed it. Empty if the operator gave none.")
    at: datetime = described("When it was given.")
    until: datetime | None = described("When it lapses. Null if it lasts until it is lifted.")
    is_in_force: bool = described("False once it has lapsed or been lifted, and for a warning.")
    is_seen: bool = described("Whether its player has acknowledged it.")

    @classmethod
    def of(cls, sanction: sanctions.Sanction) -> Self:
        return cls(
            id=strawberry.ID(sanction.id),
            kind=sanction.kind,
            reason=sanction.reason,
            at=sanction.at,
            until=sanction.until,
            is_in_force=sanction.is_in_force,
            is_seen=sanction.is_seen,
        )


@strawberry.type(description="A report, as its sender sees it.")
class MyReport:
    player_id: strawberry.Private[str]
    id: strawberry.ID = described("For `acknowledgeConduct`.")
    game_id: strawberry.ID = described("The game.")
    reason: ReportReason = described("What it was for.")
    at: datetime = described("When it was first sent.")
    is_dealt_with: bool = described("Whether a moderator has closed it. It does not say how.")
    is_seen: bool = described("Whether its sender has acknowledged that.")

    @resolver
    async def player(self, info: Info) -> Player:
        """Whom it is about."""
        return await load_player(info, self.player_id)

    @classmethod
    def of(cls, report: StoredReport) -> Self:
        return cls(
            player_id=report.player,
            id=strawberry.ID(SENT_PREFIX + report.id),
            game_id=strawberry.ID(report.game_id),
            reason=report.reason,
            at=report.at,
            is_dealt_with=not report.is_open,
            is_seen=report.is_seen,
        )


@strawberry.type(description="A time without quick match, public tables or challenges.")
class PublicPlayWait:
    cause: WaitCause = described("Why.")
    until: datetime = described("When it ends.")


async def wait_of(info: Info, player: str) -> PublicPlayWait | None:
    wait = await info.context.services.safety.waits.of(PlayerId(player))
    return PublicPlayWait(cause=wait.cause, until=wait.until) if wait else None


@strawberry.type(description="The viewer's sanctions, and the reports that they have sent.")
class Conduct:
    identity: strawberry.Private[Hashable]
    player_id: strawberry.Private[str]
    sanctions: list[Sanction] = described("Up to 50, newest first.")
    reports: list[MyReport] = described("Up to 50, newest first.")

    @resolver
    async def wait(self, info: Info) -> PublicPlayWait | None:
        """Null unless they are kept from public play. A change to it sends no update."""
        return await wait_of(info, self.player_id)

    @resolver
    async def is_guest(self, info: Info) -> bool:
        """Whether they have no login, and so cannot come back after `signOut`. A change to it
        sends no update."""
        logins = info.context.services.accounts.logins
        return await logins.login_of(PlayerId(self.player_id)) is None

    @classmethod
    def of(cls, conduct: news.Conduct) -> Self:
        return cls(
            identity=(conduct.player, *conduct.sanctions, *conduct.reports),
            player_id=conduct.player,
            sanctions=list(map(Sanction.of, conduct.sanctions)),
            reports=list(map(MyReport.of, conduct.reports)),
        )
