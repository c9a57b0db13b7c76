// What a game gives the client. docs/web-client.md explains each field and its default.

interface GameDescriptor<State> {
  kind: Kind;
  name: Message;
  pitch: Message;
  icon: string;
  selections: Selections;
  presenter(): Presenter<State>;
  narrate(game: Game<State>, event: GameEvent, name: string): string;

  ages?: Message;
  cover?(): View;
  howToPlay?: HowToPlay;
  messages?: Messages;
  pools?: Messages;

  seatCounts?: number[];
  hasBots?: boolean;
  defaultOptions?(level?: BotLevel): object;
  otherQueue?(pack: string): OtherQueue | undefined;
  optionsForm?(parameters: URLSearchParams, use?: OptionsUse): OptionsForm;
  asksQuestions?: boolean;
  hostPicksFirst?: boolean;
  hostJudges?(game: Game): boolean;
  forbidsBots?(game: Game): boolean;
  forbidsSharing?(game: Game): boolean;
  variantName?(game: Pick<Game, "rules">): string;

  addStaticState?(state: State, staticState: State): void;
  isReplayStep?(event: GameEvent): boolean;

  // These import a module from the game's `on-demand/` folder.
  audit?(): Promise<{ checkDraws: CheckDraws<State> }>;
  review?(): Promise<{ review: Reviewer<State> }>;
  report?: {
    isShown(game: Game): boolean;
    load(): Promise<{ report(game: Game): Promise<() => View> }>;
  };
  statistics?(): Promise<GameStatistics>;
  pages?: { address: string; title: Message; icon: string; load(): Promise<{ page: Page }> }[];
}

/** GraphQL inline fragments, such as `... on SomeState { turn }`. */
interface Selections {
  RULES?: string;
  STATE: string;
  EVENTS: string;
  STATIC_STATE?: string;
  REPLAY_STATE?: string;
  REPLAY_EVENTS?: string;
}

interface HowToPlay {
  steps: { picture(): View; text: Message }[];
  more?: Message;
}

/** What an options form is for, if not an ordinary table. */
interface OptionsUse {
  /** A tournament's, whose tables have no host. */
  isOrganized?: boolean;
  /** Set for a lesson: the rules of the class's last one, which are empty the first time. */
  last?: Rules;
}

/** The game's part of the form that opens a table. */
interface OptionsForm {
  view(): View;
  options(): object;
  mustBePrivate?(): boolean;
  forbidsBots?(): boolean;
  hostJudges?(): boolean;
}

/** Draws one game on one screen. */
interface Presenter<State> {
  draw(scene: Scene<State>): { board: View; overlay?: View; controls?: View; instruction?: string };
  frames?(game: Game<State>, events: GameEvent[]): Iterable<Frame<State>>;
  holdings?(game: Game<State>, color: Color): View;
  firstSteps?: FirstStep[];
}

/** Something that a new player is shown where to tap. Earlier steps and selectors come first. */
interface FirstStep {
  name: string;
  selectors: string[];
}

type Sound = "turn" | "find" | "die" | "right" | "wrong";

/** A board as it is shown for a moment between two states. */
interface Frame<State> {
  state: State;
  milliseconds: number;
  /** A page that is behind shows only `essential` frames. Reduced motion skips `motion` too. */
  kind: "motion" | "optional" | "essential";
  /** Played as the frame begins, even under reduced motion. */
  sound?: Sound;
  /** Whether the latest game has moved on so far that this frame should end early. */
  isOutdatedBy?(latest: Game<State>): boolean;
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

/** A game that has ended. */
interface GameLog {
  ref: GameRef;
  /** Its `state` holds only `__typename`: use `stateAt`. */
  game: Game;
  events: GameEvent[];
  // biome-ignore lint/suspicious/noExplicitAny: each game knows its own state
  stateAt(version: number): Promise<any>;
}

type Dice = import("./static/on-demand/fairness/dice.js").Dice;
/** A kind of draw, and whether each one matched. Null means that it could not be checked. */
type Finding = [subject: Message, results: (boolean | null)[]];
type CheckDraws<State> = (log: GameLog, opening: State, dice: Dice) => Promise<Finding[]>;

type Reviewer<State> = (
  ref: GameRef,
  steps: number[],
  pauseAt: (step: number) => unknown,
) => Promise<(game: Game<State>, step: number) => Review>;

/** What a game's review adds to one step of a replay. */
interface Review {
  marks: View;
  list: View;
  warning?: string;
  move?: { board: View; story: string };
}

type VariantFilter = [field: string, label: string, values: [Variant, View][]];

/** The game's part of the statistics page. */
interface GameStatistics {
  SELECTION: string;
  filters(): VariantFilter[];
  // biome-ignore lint/suspicious/noExplicitAny: each game knows what it selected
  panels(): (statistics: any) => View[];
}
