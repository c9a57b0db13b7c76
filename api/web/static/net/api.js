// Queries and commands for the screens. A refusal is thrown, and main.js shows it as a notice.

import { randomHex } from "../fairness/bytes.js";
import { LISTING, REFUSAL } from "./documents.js";
import { post, withRetries } from "./http.js";
import { ensureSignedIn, session } from "./session.js";

/** @param {string} document @param {object} [variables] */
export function query(document, variables = {}) {
  return withRetries(() => post(document, variables, session()?.token));
}

/** Signs in as a guest if need be, sends the request once, and returns its `result` field. @param {string} document @param {object} [variables] */
export async function request(document, variables = {}) {
  await ensureSignedIn();
  return (await post(document, variables, session()?.token)).result;
}

/**
 * Retries a game's mutation until it is answered. Each try has the same `commandId`, so it is applied once.
 * @param {string} name @param {object} input @returns {Promise<{version: number, game: {id: string}}>}
 */
export function command(name, input, commandId = randomHex()) {
  const isHosts = ["pauseGame", "resumeGame", "endGame"].includes(name);
  const type = isHosts ? "HostGame" : name[0].toUpperCase() + name.slice(1);
  const document = `mutation ($input: ${type}Input!) {
    result: ${name}(input: $input) { ... on GameUpdate { version game { id } } ${REFUSAL} }
  }`;
  return withRetries(() => request(document, { input: { ...input, commandId } }));
}

/**
 * Some fields of one game, or null if the viewer may not see it.
 * @param {GameRef} ref @param {string} selection
 */
export async function readGame({ id, code }, selection) {
  const document = `query ($id: ID!, $code: String) { game(id: $id, inviteCode: $code) ${selection} }`;
  return (await query(document, { id, code })).game;
}

/**
 * @param {object} filter @param {number} first @param {string | null} [after]
 * @returns {Promise<{games: Listing[], next: string | null}>}
 */
export async function listGames(filter, first, after) {
  const { games } = await query(
    `query ($filter: GameFilter, $first: Int!, $after: String) {
      games(filter: $filter, first: $first, after: $after) {
        edges { node { ${LISTING} } } pageInfo { hasNextPage endCursor }
      }
    }`,
    { filter, first, after },
  );
  return {
    games: games.edges.map((/** @type {{node: Listing}} */ edge) => edge.node),
    next: games.pageInfo.hasNextPage ? games.pageInfo.endCursor : null,
  };
}
