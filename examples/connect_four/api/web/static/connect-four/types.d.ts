// The types of what selections.js asks for.

interface ConnectFourState {
  __typename: "ConnectFourState";
  /** From the left, each with its bottom disc first. */
  columns: Color[][];
}

interface GameEvents {
  connectFour: { __typename: "DiscDropped"; color: Color; column: number };
}
