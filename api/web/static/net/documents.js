// What the client selects of the schema's larger types.

export const REFUSAL = "... on Refusal { code retryAfterSeconds }";
export const SIGNED_IN = `{ ... on SignedIn { token expiresAt recoveryCode player { id name } } ${REFUSAL} }`;
export const DOWNLOAD = "{ name mediaType base64 }";
export const STANDING = "{ rank rating provisional played won player { id name } }";

const CELL = "{ row column }";
const TOKEN = "{ number name }";
const TILE = "{ number openings }";
const PRINT = `{ number fixed token ${TOKEN} }`;
const CARD = "{ draw deck prompt answerKind choices solution }";
const SEATS = "seats { color nickname botLevel resigned rank player { id name } }";

export const LISTING = `id kind status visibility rated maxPlayers myColors waitingFor createdAt ${SEATS}`;

// These two never change, and are asked for once: of a game, and of its board.
export const TERMS = `{
  id kind visibility rated maxPlayers createdAt turnSeconds rematchOf fairness { commitment }
  rules {
    ... on LabyrinthRules { expert crossroads theme }
    ... on MayageRules { gameMaster umbrellaAward language }
  }
}`;
export const PRINTED = `{
  ... on LabyrinthState { tiles ${PRINT} spare ${PRINT} }
  ... on MayageState { spaces { key kind neighbors x y world { key name object } } }
}`;

export const STATE = `{ __typename
  ... on LabyrinthState {
    phase turn expert forbiddenArrow tiles ${TILE} spare ${TILE} target ${TOKEN} reachable ${CELL}
    pawns { color remaining cell ${CELL} home ${CELL} found ${TOKEN} target ${TOKEN} }
  }
  ... on MayageState {
    phase turn die lastRound card ${CARD} walks { destination useUmbrella }
    explorers { color space umbrellas hasFinalObject suitcase { key } }
  }
}`;

// What changes only when somebody comes or goes, or the game begins or ends.
export const TABLE = `{ myColors abortReason inviteCode host { id name } ${SEATS} }`;

// What every update brings.
export const GAME = `{ version status waitingFor deadline paused state ${STATE} }`;

export const EVENT = `{ __typename version at
  ... on SeatTaken { color }
  ... on PlayerResigned { color }
  ... on BotTookOver { color }
  ... on TurnTimedOut { color }
  ... on GameFinished { winners }
  ... on TileInserted { color arrow quarterTurns }
  ... on PawnMoved { color path ${CELL} }
  ... on TargetRevealed { owner target ${TOKEN} }
  ... on TokenWon { color token ${TOKEN} }
  ... on DieRolled { color die opening }
  ... on ExplorerWalked { color steps }
  ... on CardDrawn { color card ${CARD} }
  ... on CardAnswered { color draw answer correct }
  ... on ChallengeResolved { color success card ${CARD} }
  ... on ActivityResolved { winners card ${CARD} }
  ... on DepartureAnnounced { color }
}`;
