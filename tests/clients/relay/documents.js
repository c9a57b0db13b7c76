// What relay-compiler compiles. Nothing runs this file.

graphql`
  query documentsGamesQuery($player: ID!) {
    ...documents_games @arguments(player: $player, count: 2)
  }
`;
graphql`
  fragment documents_games on Query
  @argumentDefinitions(player: { type: "ID!" }, count: { type: "Int!" }, cursor: { type: "String" })
  @refetchable(queryName: "MoreGamesQuery") {
    games(filter: { playerId: $player }, first: $count, after: $cursor)
      @connection(key: "documents_games") {
      edges { node { id version } }
    }
  }
`;
graphql`
  fragment documents_game on Game @refetchable(queryName: "GameAgainQuery") {
    version
    state { ... on LabyrinthState { phase } ... on MayageState { turn } }
  }
`;
graphql`
  fragment documents_tournament on Tournament
  @argumentDefinitions(count: { type: "Int", defaultValue: 1 }, cursor: { type: "String" })
  @refetchable(queryName: "MoreStandingsQuery") {
    standings(first: $count, after: $cursor) @connection(key: "documents_standings") {
      edges { node { player { id } } }
    }
  }
`;
graphql`
  mutation documentsCreateMutation($input: CreateGameInput!) {
    createGame(input: $input) {
      ... on GameUpdate { snapshot { gameId version } }
      ... on Refusal { reason }
    }
  }
`;
graphql`
  subscription documentsUpdatesSubscription($id: ID!) {
    gameUpdates(gameId: $id) { events { __typename version } game { ...documents_game } }
  }
`;
