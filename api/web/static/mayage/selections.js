// The GraphQL fragments with which the client reads a game of Mayage.

const PICTURE = "picture { url description }";
const CARD = `{
  draw deck prompt answerKind choices solution figure { kind values description question }
  pictures { question ${PICTURE} choices { text caption ${PICTURE} } }
}`;

export const RULES = `... on MayageRules {
  pack level gameMaster serverJudgesQuestions umbrellaAward language
  worlds worldNames skills skillNames
}`;

export const STATIC_STATE =
  "... on MayageState { spaces { key kind neighbors x y world { key name object } } }";

export const STATE = `... on MayageState {
  phase turn die lastRound card ${CARD} walks { destination useUmbrella }
  explorers { color space umbrellas hasFinalObject suitcase { key } }
}`;

export const EVENTS = `
  ... on DieRolled { color die opening }
  ... on ExplorerWalked { color steps }
  ... on CardDrawn { color card ${CARD} }
  ... on CardAnswered { color draw answer correct }
  ... on ChallengeResolved { color success card ${CARD} }
  ... on ActivityResolved { winners card ${CARD} }
  ... on DepartureAnnounced { color }`;

export const REPLAY_EVENTS = "... on CardDrawn { card { fromDeck key numbers } }";
