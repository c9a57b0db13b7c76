// What the waiting room, quick match and the end screen ask for, beside types.d.ts.

/** What explains a finished game's ranking. */
interface ResultDetails {
  unratedReason: "NOT_ALL_MOVED" | "ABORTED" | "ENDED_EARLY" | null;
  ratingsWithheld: "SAME_PLAYERS" | "VOIDED" | null;
  seats: (Pick<Seat, "color" | "ratingChange"> & { ranOutOfTime: boolean })[];
}

interface Rematch {
  gameId: string;
  status: Listing["status"];
  inviteCode: string | null;
  joined: boolean;
}

/** Players who wait for the same game as the viewer, but with another pack. */
interface OtherQueue {
  news: Message;
  join: Message;
  options: object;
}
