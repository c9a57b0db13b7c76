// The GraphQL selections that all games share. Each game adds its own, from its `selections.js`.

export const REFUSAL = "... on Refusal { code reason limit retryAfterSeconds }";
export const SIGNED_IN = `{ ... on SignedIn { token expiresAt recoveryCode player { id name } } ${REFUSAL} }`;
export const DOWNLOAD = "{ name mediaType base64 }";
export const STANDING = "{ rank rating provisional played won player { id name } }";

export const SANCTION = "{ id kind reason at until isInForce isSeen }";
export const CONDUCT = `{ sanctions ${SANCTION} reports { id isDealtWith isSeen player { id name isErased } } }`;

export const SEAT = "{ color nickname botLevel resigned rank player { id name isErased } }";
const SEATS = `seats ${SEAT}`;

export const LISTING = `id kind status visibility rated maxPlayers myColors waitingFor createdAt ${SEATS}`;

// What changes only when somebody comes or goes, or the game begins or ends.
export const TABLE = `{
  myColors abortReason inviteCode host { id name } ${SEATS} seats { pupil { name picture } }
}`;

/** What is fixed when a table opens, and so is read once. @param {string} RULES Every game's fragment. */
export const settingsFields = (RULES) => `{
  id kind visibility rated maxPlayers createdAt turnSeconds seeded rematchOf
  lessonId tournamentId fairness { commitment } rules { ${RULES} }
}`;

/** What every update brings. @param {Pick<Selections, "STATE">} selections */
export const gameFields = ({ STATE }) =>
  `{ version status waitingFor deadline lastChance paused state { __typename ${STATE} } }`;

/** @param {Selections} selections */
export const eventFields = ({ EVENTS }) => `{ __typename version at
  ... on SeatTaken { color }
  ... on PlayerResigned { color }
  ... on BotTookOver { color }
  ... on SeatMoved { color }
  ... on TurnTimedOut { color }
  ... on GameFinished { winners }
  ${EVENTS}
}`;

/** @param {Selections} selections */
export const gameUpdates = (selections) =>
  `subscription ($id: ID!, $code: String, $after: Int, $afterTime: DateTime) {
  gameUpdates(gameId: $id, inviteCode: $code, afterVersion: $after, afterTime: $afterTime) {
    version events ${eventFields(selections)} game ${gameFields(selections)} changedTable ${TABLE}
  }
}`;
