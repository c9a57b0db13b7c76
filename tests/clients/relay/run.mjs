// Usage: node run.mjs URL TOKEN PLAYER_ID TOURNAMENT_ID, beside the compiled documents.
// Pages and refetches with Relay's runtime, and prints what its store then holds.
import { createRequire } from "node:module";
import relay from "relay-runtime";

const [url, token, player, tournament] = process.argv.slice(2);
const compiled = (name) => createRequire(import.meta.url)(`./__generated__/${name}.graphql.js`);

async function post({ text }, variables) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const body = JSON.stringify({ query: text, variables });
  return (await fetch(url, { method: "POST", headers, body })).json();
}

const environment = new relay.Environment({ network: relay.Network.create(post) });
const load = (name, variables) => relay.fetchQuery(environment, compiled(name), variables).toPromise();

function read(fragment, reference) {
  return environment.lookup(relay.getSelector(compiled(fragment), reference)).data;
}

async function allPages(readPage, loadAfter) {
  while (readPage().pageInfo.hasNextPage) await loadAfter(readPage().pageInfo.endCursor);
  return readPage().edges.map(({ node }) => node);
}

const root = await load("documentsGamesQuery", { player });
const games = await allPages(
  () => read("documents_games", root).games,
  (cursor) => load("MoreGamesQuery", { player, count: 2, cursor }),
);

const { node } = await load("MoreStandingsQuery", { id: tournament, count: 1 });
const standings = await allPages(
  () => read("documents_tournament", node).standings,
  (cursor) => load("MoreStandingsQuery", { id: tournament, count: 1, cursor }),
);

const refetched = read("documents_game", (await load("GameAgainQuery", { id: games[0].id })).node);
console.log(JSON.stringify({ games, standings, refetched }));
