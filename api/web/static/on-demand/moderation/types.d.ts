// The parts of reports and sanctions that the screens ask for.

type ReportReason = "STALLING" | "PESTERING" | "CHEATING";

interface Sanction {
  id: string;
  kind: "WARNING" | "MUTE" | "BAN";
  reason: string;
  at: string;
  until: string | null;
  isInForce: boolean;
  isSeen: boolean;
}
interface PublicPlayWait {
  cause: "LEFT_GAMES" | "NEW_GUEST";
  until: string;
}
interface MyReport {
  id: string;
  player: Player;
  isDealtWith: boolean;
  isSeen: boolean;
}
interface Conduct {
  sanctions: Sanction[];
  reports: MyReport[];
}

/** `Report` is the name of a web API. */
interface ReportListing {
  id: string;
  at: string;
  reason: ReportReason;
  player: Player;
  isOpen: boolean;
}
interface TurnTime {
  color: Color;
  version: number;
  seconds: number;
  timedOut: boolean;
}
interface ReportDetails extends ReportListing {
  game: { id: string };
  phrases: { color: Color; phrase: Phrase; at: string }[];
  turns: TurnTime[];
}
interface PlayerFile {
  player: Player;
  createdAt: string;
  isGuest: boolean;
  isModerator: boolean;
  pastNames: string[];
  games: Listing[];
  reports: ReportListing[];
  sanctions: Sanction[];
  wait: PublicPlayWait | null;
}
interface ModerationAction {
  id: string;
  at: string;
  kind:
    | "DISMISS"
    | "WARN"
    | "MUTE"
    | "UNMUTE"
    | "BAN"
    | "UNBAN"
    | "ABORT_GAME"
    | "VOID_RATINGS"
    | "GRANT"
    | "REVOKE";
  reason: string;
  moderator: Player | null;
  player: Player | null;
  gameId: string | null;
  until: string | null;
}

/** The open reports, which the server keeps up to date. It fires `change`. */
interface ReportQueue extends EventTarget {
  reports: ReportListing[];
}
/** `id` is what follows the screen's name in its address. */
type ConsoleScreen = (route: Route & { id: string; queue: ReportQueue }) => () => View;
