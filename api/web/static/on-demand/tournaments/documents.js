// The GraphQL that the screens of tournaments read.

import { GAMES } from "../../games.js";
import { DOWNLOAD } from "../../net/documents.js";

const RULES = GAMES.map(({ selections }) => selections.RULES).join(" ");
const PAGE_INFO = "pageInfo { hasNextPage endCursor }";
const NAME = "nickname player { id name botLevel isErased }";
const ENTRANT = `${NAME} rank points played tieBreak state`;
const LISTING = `id name hasTypedName kind status format rounds minutes rated forBots repeat
  startsAt entrantCount`;

export const PUBLIC_TOURNAMENTS = `subscription { publicTournamentUpdates { ${LISTING} } }`;

export const MY_TOURNAMENTS = `query ($first: Int!) { myTournaments(first: $first) { ${LISTING} } }`;

/**
 * It selects nothing that depends on the viewer, so the server runs it once for all who are on the
 * same page of the standings. `MY_ENTRY` has the rest.
 * @param {string} [more]
 */
export const tournamentUpdates = (more = "") => `subscription (
  $id: ID!, $code: String, $standings: Int!, $standingsAfter: String,
  $tables: Int!, $tablesAfter: String, $onlyPlaying: Boolean!
) {
  tournamentUpdates(tournamentId: $id, inviteCode: $code) {
    ${LISTING} visibility inviteCode host { id name isErased } rules { ${RULES} }
    tableSize turnSeconds round nextRoundAt waitsUntil endsAt endedAt nextId
    activeCount tablesPlaying byes { ${NAME} } ${more}
    standings(first: $standings, after: $standingsAfter) { edges { node { ${ENTRANT} } } ${PAGE_INFO} }
    tables(first: $tables, after: $tablesAfter, playing: $onlyPlaying) {
      edges { node { number gameId isPlaying seats { color points entrant { ${NAME} } } } } ${PAGE_INFO}
    }
  }
}`;

export const MY_ENTRY = `subscription ($id: ID!, $code: String) {
  myTournamentEntry(tournamentId: $id, inviteCode: $code) {
    isHost entrant { ${ENTRANT} waitsUntil missedTurns } game { id myColors }
  }
}`;

export const RESULTS = `query ($id: ID!, $code: String, $playerId: ID!, $first: Int!, $skip: Int!) {
  tournament(id: $id, inviteCode: $code) { entrant(playerId: $playerId) {
    results(first: $first, skip: $skip) { round gameId points isPlaying rivals { ${NAME} } }
  } }
}`;

export const SHEET = `query ($id: ID!, $code: String, $language: String!) {
  tournament(id: $id, inviteCode: $code) { sheet(language: $language) ${DOWNLOAD} }
}`;

export const TURN = `subscription ($id: ID!) {
  gameUpdates(gameId: $id) { game { waitingFor deadline lastChance } }
}`;

export const PRESENCE = `subscription ($id: ID!) { tableUpdates(gameId: $id) { presence { connected } } }`;
