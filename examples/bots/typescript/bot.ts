// A bot that quick-matches, plays one game of Labyrinth, and outlives a restart of the server.
// Run `npm ci && npm run build && npm start`. Reads TABLEE_URL, and TABLEE_TOKEN if it has one.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { DocumentTypeDecoration as Typed } from "@graphql-typed-document-node/core";
import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { graphql } from "./generated/index.js";
import type { BoardFragment, CellInput, RefusedFragment } from "./generated/graphql.js";

graphql(`fragment Refused on Refusal { code message retryAfterSeconds }`);
graphql(`fragment Board on LabyrinthState {
  phase target { number } tiles { token { number } } reachable { row column }
  insertions { arrow quarterTurns reachable { row column } }
}`);
const SIGN_IN = graphql(`mutation SignIn {
  result: signInAsGuest { __typename ... on SignedIn { token } ...Refused }
}`);
const QUICK_MATCH = graphql(`mutation QuickMatch {
  result: quickMatch(input: { rules: { labyrinth: {} } }) { __typename ...Refused }
}`);
const INSERT = graphql(`mutation Insert($input: InsertTileInput!) {
  result: insertTile(input: $input) { __typename ...Refused }
}`);
const MOVE = graphql(`mutation Move($input: MovePawnInput!) {
  result: movePawn(input: $input) { __typename ...Refused }
}`);
const TICKET = graphql(`subscription Ticket { ticketUpdates { game { id } } }`);
const UPDATES = graphql(`subscription Updates($gameId: ID!) { gameUpdates(gameId: $gameId) { game {
  version status myColors waitingFor seats { color rank } state { __typename ...Board }
} } }`);

const PASSING = ["UNAVAILABLE", "RATE_LIMITED"];
let token = process.env.TABLEE_TOKEN;

// After a drop, the client connects again and sends each unfinished operation as it was.
const connect = () =>
  createClient({
    url: (process.env.TABLEE_URL ?? "http://127.0.0.1:8000/graphql").replace("http", "ws"),
    webSocketImpl: WebSocket,
    connectionParams: token ? { authorization: `Bearer ${token}` } : {},
    // By default, it gives up on a server that is not back yet. 4403 is for a token that is refused.
    shouldRetry: (cause) => (cause as { code?: unknown }).code !== 4403,
    retryAttempts: Infinity,
    keepAlive: 10_000, // or it would wait for ever on a connection that the network has dropped
    retryWait: (retries) => sleep(Math.min(200 * 2 ** retries, 5000) * (0.5 + Math.random() / 2)),
  });
let client = connect();

async function* results<Data, Variables>(document: Typed<Data, Variables>, variables: Variables) {
  const request = { query: String(document), variables: variables as Record<string, unknown> };
  for (;;) {
    try {
      for await (const { data, errors } of client.iterate<Data>(request)) {
        if (errors) throw errors;
        yield data as Data;
      }
      return;
    } catch (errors) {
      const again = [...PASSING, "VERSION_CONFLICT"]; // the server has lost some moves
      if (!Array.isArray(errors) || !again.includes(errors[0].extensions.code)) throw errors;
      await sleep(1000 * (errors[0].extensions.retryAfterSeconds ?? 1));
    }
  }
}

// Sends the very same request again for as long as the refusal is a passing one.
async function mutate<Result extends { __typename: string }, Variables>(
  document: Typed<{ result: Result }, Variables>,
  variables: Variables,
): Promise<Result> {
  for (;;) {
    for await (const { result } of results(document, variables)) {
      const { code, message, retryAfterSeconds } = result as Partial<RefusedFragment>;
      if (!code || code === "VERSION_CONFLICT") return result; // a newer update is on its way
      if (!PASSING.includes(code)) throw new Error(`Refused with ${code}: ${message}`);
      await sleep(1000 * (retryAfterSeconds ?? 1));
    }
  }
}

function pick<T>(all: T[], isGood: (item: T) => boolean): T {
  const among = all.some(isGood) ? all.filter(isGood) : all;
  return among[Math.floor(Math.random() * among.length)];
}

// Takes the target if it can. It overlooks that an insertion may shift it: do better!
function takeTurn(board: BoardFragment, gameId: string, expectedVersion: number) {
  const command = { gameId, expectedVersion, commandId: randomUUID() };
  const hasTarget = ({ row, column }: CellInput) =>
    board.tiles[row][column].token?.number === board.target?.number;
  if (board.phase === "MOVE") {
    return mutate(MOVE, { input: { ...command, to: pick(board.reachable, hasTarget) } });
  }
  const { arrow, quarterTurns } = pick(board.insertions, (way) => way.reachable.some(hasTarget));
  return mutate(INSERT, { input: { ...command, arrow, quarterTurns } });
}

async function findGame(): Promise<string> {
  for (;;) {
    await mutate(QUICK_MATCH, {});
    for await (const { ticketUpdates } of results(TICKET, {})) {
      if (ticketUpdates.game) return ticketUpdates.game.id;
    }
  }
}

if (!token) {
  const guest = await mutate(SIGN_IN, {});
  if (guest.__typename === "SignedIn") token = guest.token;
  await client.dispose();
  client = connect(); // a socket is signed in once, when it opens
}

// The first update is the game as it stands, so nothing else is needed to resume.
const gameId = await findGame();
for await (const { gameUpdates } of results(UPDATES, { gameId })) {
  const { version, status, myColors, waitingFor, seats, state } = gameUpdates.game;
  const [color] = myColors;
  if (status === "FINISHED" || status === "ABORTED") {
    const rank = seats.find((seat) => seat.color === color)?.rank;
    console.log(`Game ${gameId} is ${status}. ${color} has rank ${rank}.`);
  } else if (waitingFor.includes(color) && state?.__typename === "LabyrinthState") {
    console.log(`${color} plays at version ${version}`);
    await takeTurn(state, gameId, version);
  }
}
await client.dispose();
