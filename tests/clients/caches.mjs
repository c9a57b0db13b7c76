// Usage: node caches.mjs apollo|urql URL TOKEN
// A client whose normalising cache has no configuration. It obeys lines of JSON, and prints others.
import { createInterface } from "node:readline";
import { ApolloClient, ApolloLink, HttpLink, InMemoryCache, gql } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { Client, fetchExchange, subscriptionExchange } from "@urql/core";
import { cacheExchange } from "@urql/exchange-graphcache";
import { createClient } from "graphql-ws";
import WebSocket from "ws";

const [library, url, token] = process.argv.slice(2);
const headers = { authorization: `Bearer ${token}` };
const socket = createClient({
  url: url.replace("http", "ws"),
  webSocketImpl: WebSocket,
  connectionParams: headers,
});

function apollo() {
  const client = new ApolloClient({
    cache: new InMemoryCache(),
    link: ApolloLink.split(
      ({ operationType }) => operationType === "subscription",
      new GraphQLWsLink(socket),
      new HttpLink({ uri: url, headers }),
    ),
  });
  return {
    query: (query, variables) => client.query({ query, variables, fetchPolicy: "network-only" }),
    mutate: (mutation, variables) => client.mutate({ mutation, variables }),
    read: (query, variables) => ({ data: client.readQuery({ query, variables }) }),
    subscribe: (query, variables) => client.subscribe({ query, variables }),
  };
}

function urql() {
  const forwardSubscription = (request) => ({
    subscribe: (sink) => ({ unsubscribe: socket.subscribe(request, sink) }),
  });
  const client = new Client({
    url,
    fetchOptions: { headers },
    exchanges: [cacheExchange(), fetchExchange, subscriptionExchange({ forwardSubscription })],
  });
  return {
    query: (query, variables) => client.query(query, variables, { requestPolicy: "network-only" }),
    mutate: (mutation, variables) => client.mutation(mutation, variables),
    read: (query, variables) => client.query(query, variables, { requestPolicy: "cache-only" }),
    subscribe: (query, variables) => client.subscription(query, variables),
  };
}

const client = { apollo, urql }[library]();
for await (const line of createInterface({ input: process.stdin })) {
  const { tag, action, document, variables } = JSON.parse(line);
  const report = ({ data, error }) => console.log(JSON.stringify({ tag, data, error: error?.message }));
  const started = client[action](gql(document), variables);
  if (action === "subscribe") started.subscribe(report);
  else report(await started);
}
