// Starts GraphiQL. The address holds the document and its variables, so that it can be shared.

const FIRST_STEP = `# Run this, then put {"Authorization": "Bearer <token>"} under Headers.
mutation {
  signInAsGuest {
    ... on SignedIn { token player { name } }
  }
}
`;

const endpoint = location.origin + location.pathname;
const shared = new URLSearchParams(location.search);

const keepInAddress = (name) => (text) => {
  if (text) shared.set(name, text);
  else shared.delete(name);
  history.replaceState(null, "", `?${shared}`);
};

ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, {
    fetcher: GraphiQL.createFetcher({
      url: endpoint,
      subscriptionUrl: endpoint.replace("http", "ws"),
    }),
    plugins: [GraphiQLPluginExplorer.explorerPlugin()],
    defaultQuery: FIRST_STEP,
    query: shared.get("q") ?? undefined,
    variables: shared.get("variables") ?? undefined,
    onEditQuery: keepInAddress("q"),
    onEditVariables: keepInAddress("variables"),
    defaultEditorToolsVisibility: true,
    inputValueDeprecation: true,
    shouldPersistHeaders: true,
  }),
);
