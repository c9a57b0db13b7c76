// The GraphQL fragments with which the client reads a game of Connect Four.

export const STATE = "... on ConnectFourState { columns }";
export const EVENTS = "... on DiscDropped { color column }";
