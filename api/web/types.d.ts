// The parts of docs/schema.graphql that the client asks for, and the shapes that its modules share.

type Color = "RED" | "YELLOW" | "GREEN" | "BLUE";
type Kind = "LABYRINTH" | "MAYAGE";
type Pool = Kind | "LABYRINTH_EXPERT";
type BotLevel = "EASY" | "MEDIUM" | "HARD";
type Direction = "NORTH" | "EAST" | "SOUTH" | "WEST";
type Edge = "TOP" | "RIGHT" | "BOTTOM" | "LEFT";
type Arrow = `${Edge}_${1 | 3}`;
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
}
interface Refusal {
  code: string;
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
  resigned: boolean;
  rank: number | null;
  ratingChange?: { before: number; after: number } | null;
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

interface Game<State = Maze | Journey | null> extends Listing {
  version: number;
  abortReason: "DESERTED" | "GAME_MASTER_LEFT" | "IDLE" | "OPERATOR" | "MATERIAL_ERASED" | null;
  rules: {
    expert?: boolean;
    crossroads?: number;
    theme?: string;
    gameMaster?: boolean;
    umbrellaAward?: string;
    language?: string;
  };
  turnSeconds: number;
  host: Player | null;
  inviteCode: string | null;
  deadline: string | null;
  paused: boolean;
  rematchOf: string | null;
  fairness: { commitment: string };
  state: State;
}

interface Fairness {
  commitment: string;
  seed: string;
  entropy: { digest: string }[];
}

interface Cell {
  row: number;
  column: number;
}
interface Token {
  number: number;
  name: string;
}
interface Tile {
  number: number;
  openings: Direction[];
  token: Token | null;
  fixed: boolean;
}
interface Push {
  arrow: Arrow;
  quarterTurns: number;
}
interface Pawn {
  color: Color;
  cell: Cell;
  home: Cell;
  found: Token[];
  target: Token | null;
  remaining: number | null;
  /** Only in a replay. */
  stack?: { number: number }[] | null;
}

interface Maze {
  __typename: "LabyrinthState";
  phase: "INSERT" | "MOVE" | "OVER";
  turn: Color | null;
  expert: boolean;
  tiles: Tile[][];
  spare: Tile;
  forbiddenArrow: Arrow | null;
  pawns: Pawn[];
  target: Token | null;
  /** Only in a replay. */
  insertions?: Push[];
  reachable: Cell[];
  /** Set by the client while a lane slides. */
  pushedAt?: Arrow;
  /** Set by the client while a find is cheered. */
  won?: Token;
}

interface World {
  key: string;
  name: string;
  object: string;
}
interface Space {
  key: string;
  kind: "START" | "PLAIN" | "RED" | "WORLD";
  neighbors: string[];
  world: World | null;
  x: number;
  y: number;
}
interface Explorer {
  color: Color;
  space: string;
  suitcase: { key: string }[];
  umbrellas: number;
  hasFinalObject: boolean;
}
interface Walk {
  destination: string;
  useUmbrella: boolean;
}
interface Card {
  draw: number;
  deck: string;
  prompt: string;
  answerKind: "CHOICE" | "NUMBER" | "TEXT" | "PERFORMED";
  choices: string[];
  solution: string | null;
  /** These two are read only for the check of the dice. */
  key?: string;
  numbers?: number[] | null;
}
interface Outcome {
  card: Card;
  tried: Color[];
  winners: Color[];
}

interface Journey {
  __typename: "MayageState";
  phase: "ROLL" | "WALK" | "CHALLENGE" | "ACTIVITY" | "OVER";
  turn: Color | null;
  spaces: Space[];
  explorers: Explorer[];
  die: number | null;
  walks: Walk[];
  card: Card | null;
  lastRound: boolean;
  /** These three are set by the client while it shows what has just happened. */
  rolling?: boolean;
  outcome?: Outcome;
  departing?: Color;
}

type GameEvent = { version: number; at: string } & (
  | { __typename: "GameStarted" | "GamePaused" | "GameResumed" | "GameAborted" }
  | {
      __typename:
        | "SeatTaken"
        | "PlayerResigned"
        | "BotTookOver"
        | "TurnTimedOut"
        | "DepartureAnnounced";
      color: Color;
    }
  | { __typename: "GameFinished"; winners: Color[] }
  | ({ __typename: "TileInserted"; color: Color } & Push)
  | { __typename: "PawnMoved"; color: Color; path: Cell[] }
  | { __typename: "TargetRevealed"; owner: Color | null; target: Token | null }
  | { __typename: "TokenWon"; color: Color; token: Token }
  | { __typename: "DieRolled"; color: Color; die: number; opening: boolean }
  | { __typename: "ExplorerWalked"; color: Color; steps: string[] }
  | { __typename: "CardDrawn"; color: Color; card: Card }
  | {
      __typename: "CardAnswered";
      color: Color;
      draw: number;
      answer: string | null;
      correct: boolean | null;
    }
  | { __typename: "ChallengeResolved"; color: Color; success: boolean; card: Card }
  | { __typename: "ActivityResolved"; winners: Color[]; card: Card }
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
  median: number | null;
  histogram: { value: number; games: number }[];
}
/** A skill or a card. */
interface Tried {
  language: string;
  name: string | null;
  deck?: string;
  key?: string;
  success: Rate;
}
interface Statistics {
  games: Record<"started" | "finished" | "finishedByResignation" | "abandoned", number>;
  turns: Length;
  minutes: Length;
  winsByPosition: { tableSize: number; position: number; wins: Rate }[];
  labyrinth: { arrows: { arrow: Arrow; count: number }[]; cells: { cell: Cell; count: number }[] };
  mayage: {
    die: { faces: number[]; chiSquare: number | null; pValue: number | null };
    worlds: { deck: string; success: Rate }[];
    skills: Tried[];
    cards: Tried[];
  };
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
  rivals: { rival: Player; games: number; ahead: number; level: number; behind: number }[];
}
interface HostReport {
  results: { color: Color; skill: string | null; tried: number; passed: number }[];
  missed: { color: Color; timedOut: boolean; card: Pick<Card, "prompt" | "solution"> }[];
}
interface MissedChance extends Push {
  turn: number;
  version: number;
  color: Color;
  target: Token | null;
  path: Cell[];
}
/** What Labyrinth's review adds to one step of a replay. */
interface Review {
  marks: View;
  list: View;
  warning?: string;
  move?: { board: View; story: string };
}

interface Drawn {
  selector: string;
  // biome-ignore lint/suspicious/noExplicitAny: props hold attributes, handlers and styles alike
  props: Record<string, any>;
  children: (Drawn | string)[];
}
/** What a view gives: elements and text. Anything false draws nothing. */
type View = Drawn | string | number | boolean | null | undefined | View[];

/** What a screen is opened with. `signal` is aborted when it is left. */
interface Visit {
  part: string;
  query: URLSearchParams;
  signal: AbortSignal;
}
type Page = (visit: Visit) => () => View;

/** A board as it is shown for a moment between two states. */
interface Frame<State> {
  state: State;
  milliseconds: number;
  /** `motion` is dropped for reduced motion; `news` only to catch up; `lesson` never. */
  kind: "motion" | "news" | "lesson";
}

/** What a board is drawn from, in play, on a projector and in a replay. */
interface Scene<State> {
  game: Game<State>;
  /** The latest events, oldest first. */
  events: GameEvent[];
  /** The seats that this screen plays, and those of them that may act right now. */
  mine: Color[];
  acting: Color[];
  isGameMaster: boolean;
  send(command: string, input?: object): Promise<unknown>;
  /** Ends the frame that is being shown. */
  skip(): void;
}

/** All that the table needs to know of one game. */
interface Presenter<State> {
  frames(game: Game<State>, events: GameEvent[]): Iterable<Frame<State>>;
  draw(scene: Scene<State>): { board: View; controls: View; instruction: string };
  holdings(game: Game<State>, color: Color): View;
}
