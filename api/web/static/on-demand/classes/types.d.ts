interface ClassPupil {
  id: string;
  name: string;
  picture: string;
  level: number | null;
}

interface SchoolClass {
  id: string;
  name: string;
  timeZone: string;
  isMine: boolean;
  lastUsedAt: string;
  owner: Player;
  colleagues: { login: string | null; player: Player }[];
  pupils: ClassPupil[];
}

interface ListedPupil {
  firstName: string;
  lastName: string;
}

interface PupilList {
  pupils: ListedPupil[];
  ignoredRows: string[];
  ignoredSheets: string[];
  lastNameFirst: boolean | null;
}

interface ProgressCounts {
  tried: number;
  passed: number;
}

interface AssessedProgress extends ProgressCounts {
  unanswered: number;
  hasEnoughTries: boolean;
  trend: "RISING" | "STEADY" | "FALLING" | null;
}

interface RecordedAnswer {
  id: string;
  at: string;
  prompt: string;
  solution: string | null;
  given: string | null;
  outcome: "PASSED" | "MISSED" | "UNANSWERED";
  canBeOverruled: boolean;
}

interface WeekProgress extends ProgressCounts {
  monday: string;
}

interface PupilProgress extends AssessedProgress {
  pupil: ClassPupil;
  suggestedLevel: number | null;
  skills: (AssessedProgress & { skill: string | null })[];
  weeks: WeekProgress[];
  missed: RecordedAnswer[];
  overruled: RecordedAnswer[];
}

interface ClassProgress {
  name: string;
  timeZone: string;
  progress: PupilProgress[];
  printed?: PupilProgress[];
  weeks: WeekProgress[];
  mostMissed: {
    prompt: string;
    solution: string | null;
    tried: number;
    missed: number;
    pupils: number;
  }[];
}
