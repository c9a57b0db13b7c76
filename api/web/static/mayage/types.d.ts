// The parts of docs/schema.graphql that the client reads for Mayage.

interface Pack {
  key: string;
  name: string;
  uploadedAt: string | null;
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
interface Figure {
  kind: string;
  values: number[];
  description: string;
  question: string;
}
interface CardPicture {
  url: string;
  description: string;
}
interface PicturedChoice {
  text: string;
  caption: string | null;
  picture: CardPicture | null;
}
interface CardPictures {
  question: string;
  picture: CardPicture | null;
  choices: PicturedChoice[];
}
interface Card {
  draw: number;
  deck: string;
  prompt: string;
  figure: Figure | null;
  pictures: CardPictures | null;
  answerKind: "CHOICE" | "NUMBER" | "TEXT" | "PERFORMED";
  choices: string[];
  solution: string | null;
  /** These three are read only for the check of the dice. */
  fromDeck?: string;
  key?: string;
  numbers?: number[] | null;
}
interface Outcome {
  card: Card;
  tried: Color[];
  winners: Color[];
  /** Those who ran out of time. */
  late: Color[];
}

/** A pack as its author writes it. docs/packs.md describes this JSON. */
interface Draft<Written = DraftCard> {
  name: string;
  language: string;
  onlyMyCards: boolean;
  cards: Written[];
}
interface DraftPicture {
  id: string;
  description: string;
}
interface DraftCard {
  key: string | null;
  world: string | null;
  question: string;
  picture: DraftPicture | null;
  answers: string[];
  answerPicture: DraftPicture | null;
  wrong: { text: string; picture: DraftPicture | null }[];
  skill: string | null;
  level: number | null;
  accentsCount: boolean;
  perform: boolean;
}
/** In the editor, a card keeps what was written for its other kinds. */
interface EditedCard extends Omit<DraftCard, "perform"> {
  kind: "CHOICE" | "TYPED" | "PERFORMED";
}
/** A problem or a warning, in both languages so that the reader can change theirs. */
interface Remark {
  row: number | null;
  code: string;
  en: string;
  fr: string;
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

/** A skill or a card. */
interface SuccessRow {
  language: string;
  name: string | null;
  deck?: string;
  key?: string;
  success: Rate;
}
interface MayageStatistics {
  die: { faces: number[]; chiSquare: number | null; pValue: number | null };
  worlds: { deck: string; success: Rate }[];
  skills: SuccessRow[];
  cards: SuccessRow[];
}

/** What the options form holds. Level 0 mixes all levels. */
interface MayageChoices {
  pack: string;
  isOwnPack?: boolean;
  level: number;
  gameMaster: boolean;
  race: boolean;
  worlds: string[];
  skills: number[];
}

interface Rules {
  pack?: string;
  level?: number | null;
  worlds?: string[];
  skills?: number[];
  gameMaster?: boolean;
  serverJudgesQuestions?: boolean;
  umbrellaAward?: string;
  language?: string;
  worldNames?: string[];
  skillNames?: string[];
}
interface GameEvents {
  mayage:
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
    | { __typename: "DepartureAnnounced"; color: Color };
}
