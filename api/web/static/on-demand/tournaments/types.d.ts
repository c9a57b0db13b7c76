// The parts of a tournament that its screens ask for.

interface Connection<Node> {
  edges: { node: Node }[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** A tournament as a list shows it. */
interface TournamentListing {
  id: string;
  name: string;
  hasTypedName: boolean;
  kind: Kind;
  status: "OPEN" | "RUNNING" | "FINISHED" | "CANCELLED";
  format: "ROUNDS" | "ARENA";
  rounds: number | null;
  minutes: number | null;
  rated: boolean;
  forBots: boolean;
  repeat: "DAILY" | "WEEKLY" | null;
  startsAt: string | null;
  entrantCount: number;
}

interface Tournament extends TournamentListing {
  visibility: "PUBLIC" | "PRIVATE";
  inviteCode: string | null;
  host: Player;
  rules: Rules;
  tableSize: number;
  turnSeconds: number;
  round: number | null;
  nextRoundAt: string | null;
  waitsUntil: string | null;
  endsAt: string | null;
  endedAt: string | null;
  nextId: string | null;
  activeCount: number;
  tablesPlaying: number;
  byes: EntrantName[];
  standings: Connection<Entrant>;
  tables: Connection<TournamentTable>;
  /** Only on the big screen. */
  leadingGame?: { id: string } | null;
}

interface EntrantName {
  player: Player;
  nickname: string | null;
}

interface Entrant extends EntrantName {
  rank: number;
  points: number;
  played: number;
  tieBreak: number;
  state: "WAITING" | "PLAYING" | "BYE" | "PENALTY" | "STEPPED_OUT" | "REMOVED" | "DONE";
}

interface TournamentTable {
  number: number;
  gameId: string;
  isPlaying: boolean;
  seats: { color: Color; points: number | null; entrant: EntrantName }[];
}

interface TournamentGameResult {
  round: number | null;
  /** Null for a bye. */
  gameId: string | null;
  points: number | null;
  isPlaying: boolean;
  rivals: EntrantName[];
}

/** What a tournament is to the viewer. */
interface TournamentEntry {
  isHost: boolean;
  entrant: (Entrant & { waitsUntil: string | null; missedTurns: boolean }) | null;
  game: { id: string; myColors: Color[] } | null;
}
