"""The operations. Each names its one field `result`, and an update asks for every secret."""

from functools import cache

_UPDATE = """
fragment Update on GameUpdate {
  version
  events {
    __typename version at
    ... on TileInserted { quarter_turns: quarterTurns }
    ... on DieRolled { die }
    ... on ExplorerWalked { steps }
    ... on TargetRevealed { owner target { number } }
    ... on CardDrawn { card { draw solution } }
    ... on CardAnswered { color draw correct answer }
  }
  game {
    id status waitingFor inviteCode fairness { seed }
    state {
      ... on LabyrinthState {
        phase forbiddenArrow reachable { row column }
        pawns { color remaining target { number } stack { number } }
      }
      ... on MayageState {
        phase walks { destination useUmbrella } card { draw choices solution }
      }
    }
  }
}"""

SIGN_IN = """mutation { result: signInAsGuest {
  ... on SignedIn { token player { id } }
  ... on Refusal { code retryAfterSeconds }
} }"""

_UPDATES = """subscription ($gameId: ID!, $afterVersion: Int, $inviteCode: String%s) {
  result: gameUpdates(gameId: $gameId, afterVersion: $afterVersion, inviteCode: $inviteCode%s) {
    ...Update
  }
}"""
UPDATES = _UPDATES % (", $afterTime: DateTime", ", afterTime: $afterTime") + _UPDATE
RELEASE_1_UPDATES = _UPDATES % ("", "") + _UPDATE

DRAW_NAME = "mutation { result: drawName { ... on Player { name } ... on Refusal { code } } }"

PEEK = "query ($id: ID!) { result: game(id: $id) { id version } }"


@cache
def command(name: str) -> str:
    return f"""mutation ($input: {name[0].upper()}{name[1:]}Input!) {{
      result: {name}(input: $input) {{ ...Update ... on Refusal {{ code retryAfterSeconds }} }}
    }} {_UPDATE}"""
