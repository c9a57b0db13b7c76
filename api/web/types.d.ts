// The parts of docs/schema.graphql that the client asks for, and the shapes that its modules share.

type Color = "RED" | "YELLOW" | "GREEN" | "BLUE";
/** A value of the schema's `GameKind`. */
type Kind = string;
type BotLevel = "EASY" | "MEDIUM" | "HARD";
type Phrase =
  | "HELLO"
  | "GOOD_LUCK"
  | "WELL_DONE"
  | "OOPS"
  | "THINKING"
  | "THANK_YOU"
  | "GOOD_GAME"
  | "PLAY_AGAIN"
  | "GOODBYE";

interface Player {
  id: string;
  name: string;
  botLevel?: BotLevel | null;
  isErased?: boolean;
}
interface Refusal {
  code: string;
  /** Absent if the server could not be reached. */
  reason?: string;
  limit?: number | null;
  retryAfterSeconds?: number | null;
}
interface Download {
  name: string;
  mediaType: string;
  base64: string;
}
interface Standing {
  rank: number;
  rating: number;
  provisional: boolean;
  played: number;
  won: number;
  player: Player;
}
interface Presence {
  connected: Color[];
  hostConnected: boolean;
  watchers: number;
}

interface Seat {
  color: Color;
  player: Player;
  nickname: string | null;
  botLevel: BotLevel | null;
  /** In a lesson. The picture is an emoji. */
  pupil?: { name: string; picture: string } | null;
  resigned: boolean;
  rank: number | null;
  ratingChange?: { before: number; after: number } | null;
}

/** Names a game. The invite code lets in somebody who is not a member. */
interface GameRef {
  id: string;
  code: string | null;
}

/** Reads some fields of a game. It gives null if the viewer may not see it. */
// biome-ignore lint/suspicious/noExplicitAny: the selection decides the answer's shape
type GameReader = (ref: GameRef, selection: string) => Promise<any>;

/** Somebody else at the viewer's table. A host may have no seat. */
interface Opponent {
  player: Player;
  color?: Color;
}

/** What the page of a lesson or a tournament adds to a game that it shows. */
interface OrganizerParts {
  /** In the table's menu, during play. */
  menuItems?(game: Game): View;
  /** On the end screen, in place of "Play again". Also under the reason why a game cannot be shown. */
  endActions(game: Game | null): View;
  /** Called at each drawing in which this screen has nothing to play, and nothing left to show. */
  onIdle?(): void;
}

/** A game as a list shows it. */
interface Listing {
  id: string;
  kind: Kind;
  status: "OPEN" | "PLAYING" | "FINISHED" | "ABORTED";
  visibility: "PUBLIC" | "PRIVATE";
  rated: boolean;
  maxPlayers: number;
  seats: Seat[];
  myColors: Color[];
  waitingFor: Color[];
  createdAt: string;
}

// Each game's own types.d.ts adds its options to `Rules`, and its events to `GameEvents`.
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to
interface Rules {}
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to
interface GameEvents {}

interface GameState {
  __typename: string;
  turn?: Color | null;
}

interface Game<State = GameState | null> extends Listing {
  /** Only in a replay. */
  startingSeats?: Seat[];
  version: number;
  abortReason: "DESERTED" | "GAME_MASTER_LEFT" | "IDLE" | "OPERATOR" | "MATERIAL_ERASED" | null;
  rules: Rules;
  turnSeconds: number;
  host: Player | null;
  inviteCode: string | null;
  deadline: string | null;
  lastChance: Color[];
  paused: boolean;
  seeded: boolean;
  rematchOf: string | null;
  lessonId: string | null;
  tournamentId: string | null;
  fairness: { commitment: string };
  state: State;
}

interface Fairness {
  commitment: string;
  seed: string;
  entropy: { digest: string }[];
}

type GameEvent = { version: number; at: string } & (
  | { __typename: "GameStarted" | "GamePaused" | "GameResumed" | "GameAborted" }
  | {
      __typename: "SeatTaken" | "PlayerResigned" | "BotTookOver" | "SeatMoved" | "TurnTimedOut";
      color: Color;
    }
  | { __typename: "GameFinished"; winners: Color[] }
  | GameEvents[keyof GameEvents]
);

interface GameUpdate {
  version: number;
  events: GameEvent[];
  game: Game;
}

interface Rate {
  trials: number;
  successes: number;
  rate: number | null;
  low: number;
  high: number;
}
interface Length {
  games: number;
  mean: number | null;
  interpolatedMedian: number | null;
  histogram: { value: number; games: number }[];
}
interface Statistics {
  games: Record<"started" | "finished" | "finishedByResignation" | "abandoned", number>;
  turns: Length;
  minutes: Length;
  winsByPosition: { tableSize: number; position: number; wins: Rate }[];
}
type Variant = boolean | number | string | null;
interface StatisticsFilter {
  kind: Kind | null;
  variant: Record<string, Variant>;
  since: string | null;
  until: string | null;
  includeBots: boolean;
  includeClockMoves: boolean;
  includeSimulated: boolean;
}
interface PlayerRecord {
  wins: Rate;
  gamesOnOneDevice: number;
  rivals: { rival: Player; games: number; ahead: number; level: number; behind: number }[];
}
type Message = readonly [english: string, french: string];
type Messages = Record<string, Message>;

interface VNode {
  selector: string;
  // biome-ignore lint/suspicious/noExplicitAny: props hold attributes, handlers and styles alike
  props: Record<string, any>;
  children: (VNode | string)[];
}
/** What a view gives: elements and text. Anything false draws nothing. */
type View = VNode | string | number | boolean | null | undefined | View[];

/** What a screen is opened with. `signal` is aborted when it is left. */
interface Route {
  part: string;
  query: URLSearchParams;
  signal: AbortSignal;
}
type Page = (route: Route) => () => View;
type AsyncPage = (route: Route) => Promise<() => View>;
