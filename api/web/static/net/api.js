// Queries and commands for the screens. A refusal is thrown, and main.js shows it as a notice.

import { randomHex } from "../fairness/bytes.js";
import { LISTING, REFUSAL } from "./documents.js";
import { dataOf, post, withRetries } from "./http.js";
import { ensureSignedIn, session } from "./session.js";
import { sendOnSocket } from "./socket.js";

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
 * Sends a game's mutation until it is answered, and gives the version that it made.
 * @param {string} name @param {object} input @returns {Promise<{version: number}>}
 */
export function command(name, input, commandId = randomHex()) {
  const isHosts = ["pauseGame", "resumeGame", "endGame"].includes(name);
  const type = isHosts ? "HostGame" : name[0].toUpperCase() + name.slice(1);
  const document = `mutation ($input: ${type}Input!) {
    result: ${name}(input: $input) { ... on GameUpdate { version } ${REFUSAL} }
  }`;
  return sendCommand(document, { ...input, commandId });
}

/** @param {object} input @returns {Promise<string>} The game's id. */
export async function createGame(input) {
  const document = `mutation ($input: CreateGameInput!) {
    result: createGame(input: $input) { ... on GameUpdate { game { id } } ${REFUSAL} }
  }`;
  return (await sendCommand(document, { ...input, commandId: randomHex() })).game.id;
}

/**
 * Every try has the same `commandId`, so the command is applied once.
 * @param {string} document @param {object} input
 */
function sendCommand(document, input) {
  return withRetries(async () => {
    await ensureSignedIn();
    return (await sendOnce(document, { input })).result;
  });
}

/** On the socket, which costs the server less, or else over HTTP. @param {string} document @param {object} variables */
async function sendOnce(document, variables) {
  const answer = await sendOnSocket(document, variables);
  return answer ? dataOf(answer) : post(document, variables, session()?.token);
}

/**
 * Some fields of one game, or null if the viewer may not see it.
 * @param {GameRef} ref @param {string} selection
 */
export async function readGame({ id, code }, selection) {
  const document = `query ($id: ID!, $code: String) { game(id: $id, inviteCode: $code) ${selection} }`;
  return (await withRetries(() => sendOnce(document, { id, code }))).game;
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
