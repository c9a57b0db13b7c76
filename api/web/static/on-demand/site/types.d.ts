export interface PageTitle {
  name: string;
  language: "EN" | "FR";
  title: string;
}

/** Text, or a tag, its attributes and its children. */
export type Node = string | [string, Record<string, string>, ...Node[]];

export interface Page extends PageTitle {
  nodes: Node[];
}

export interface Site {
  name: string;
  contact: string | null;
  isPrivate: boolean;
  isInMaintenance: boolean;
  announcement: { en: string | null; fr: string | null } | null;
  pages: PageTitle[];
}
