// What the home page subscribes to. Every open home page holds these, so they select little.

const PLAYERS = "seats { color nickname botLevel player { id name } }";

/** @param {string} RULES Every game's fragment. */
export const openTables = (RULES) => `subscription ($kind: GameKind, $first: Int!) {
  lobbyUpdates(kind: $kind, first: $first) {
    id kind rated turnSeconds maxPlayers rules { ${RULES} } ${PLAYERS}
  }
}`;

export const GAMES_TO_WATCH = `subscription { gamesToWatch(first: 8) { id kind myColors ${PLAYERS} } }`;

export const MY_GAMES = `subscription { myGames { myTurnIn games { id kind status version ${PLAYERS} } } }`;

export const LEADERBOARD = `subscription ($pool: RatingPool!, $season: String) {
  leaderboardUpdates(pool: $pool, season: $season, first: 10) {
    rank rating provisional player { id name }
  }
}`;
