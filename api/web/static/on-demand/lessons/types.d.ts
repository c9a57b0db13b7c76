// The parts of docs/schema.graphql that a lesson's screens ask for.

type LessonStatus = "GATHERING" | "PLAYING" | "PAUSED" | "ENDED";

interface LessonPupil {
  id: string;
  name: string;
  picture: string;
}

interface Attendance {
  pupil: LessonPupil;
  status: "ABSENT" | "WAITING" | "PLAYING" | "FREED";
}

interface LessonChoices {
  kind: Kind;
  rules: Rules;
  tableSize: number;
  minutes: number | null;
  turnSeconds: number;
  review: boolean;
}

/** As anybody with its code sees it. */
interface LessonRoster {
  id: string;
  className: string | null;
  locked: boolean;
  attendance: Attendance[];
  myPupils: LessonPupil[];
}

/** As a device that has joined sees it. */
interface JoinedLesson extends LessonRoster {
  status: LessonStatus;
  inviteCode: string | null;
  tables: { gameId: string }[];
}

interface LastAnswer {
  id: string;
  prompt: string;
  solution: string | null;
  given: string | null;
  outcome: "PASSED" | "MISSED" | "UNANSWERED";
  canBeOverruled: boolean;
  isOverruled: boolean;
}

interface TaughtAttendance extends Attendance {
  device: number | null;
  online: boolean | null;
  /** The projector does not ask for them. */
  lastAnswers?: LastAnswer[];
}

interface LessonSeat {
  color: Color;
  pupil: LessonPupil | null;
  isBot: boolean;
  awaited: boolean;
}

interface LessonTable {
  number: number;
  gameId: string;
  waitingSince: string | null;
  seats: LessonSeat[];
}

interface LessonGroup {
  devices: number[];
  pupils: { id: string }[];
  withBot: boolean;
}

interface LessonDevice {
  number: number;
  online: boolean;
  pupils: LessonPupil[];
}

/** As its teachers see it. */
interface TaughtLesson {
  id: string;
  classId: string;
  className: string | null;
  status: LessonStatus;
  inviteCode: string | null;
  locked: boolean;
  endsAt: string | null;
  secondsLeft: number | null;
  choices: Pick<LessonChoices, "tableSize">;
  attendance: TaughtAttendance[];
  devices: LessonDevice[];
  groups: LessonGroup[];
  tables: LessonTable[];
  cardsToPerform: { table: number; gameId: string }[];
}
