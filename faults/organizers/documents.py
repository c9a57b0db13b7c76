"""The operations of lessons and tournaments. Each names its one field `result`."""

from functools import cache

_REFUSAL = "... on Refusal { code reason retryAfterSeconds }"
_SIGNED_IN = f"... on SignedIn {{ token }} {_REFUSAL}"
_GAME = """{
  id version status paused waitingFor myColors
  state {
    ... on LabyrinthState { phase forbiddenArrow reachable { row column } }
    ... on MayageState { phase walks { destination useUmbrella } card { draw choices } }
  }
}"""

REGISTER = f"""mutation ($login: String!, $password: String!) {{
  result: register(login: $login, password: $password) {{ {_SIGNED_IN} }}
}}"""
CREATE_BOT = f"""mutation {{
  result: createBot(name: "Bot") {{ ... on BotCreated {{ token }} {_REFUSAL} }}
}}"""

CREATE_CLASS = f"""mutation ($input: CreateClassInput!) {{
  result: createClass(input: $input) {{ ... on Class {{ id pupils {{ id }} }} {_REFUSAL} }}
}}"""
OPEN_LESSON = f"""mutation ($input: OpenLessonInput!) {{
  result: openLesson(input: $input) {{ ... on Lesson {{ id inviteCode }} {_REFUSAL} }}
}}"""
JOIN_LESSON = f"""mutation ($code: String!, $pupils: [ID!]!) {{
  result: joinLesson(inviteCode: $code, pupilIds: $pupils) {{ {_REFUSAL} }}
}}"""
LESSON = f"query ($id: ID!) {{ result: lesson(id: $id) {{ status tables {{ game {_GAME} }} }} }}"
PROGRESS = "query ($id: ID!) { result: class(id: $id) { progress { pupil { id } tried passed } } }"

CREATE_TOURNAMENT = f"""mutation ($input: CreateTournamentInput!) {{
  result: createTournament(input: $input) {{ ... on Tournament {{ id }} {_REFUSAL} }}
}}"""
ENTRY = f"query ($id: ID!) {{ result: tournament(id: $id) {{ myGame {_GAME} }} }}"
STANDINGS = """query ($id: ID!) { result: tournament(id: $id) {
  status standings(first: 100) { edges { node { points played player { id } } } }
} }"""

FEED = """subscription ($after: String) {
  result: gameFeedUpdates(after: $after) { cursor kind game { id } }
}"""


@cache
def order(name: str, argument: str) -> str:
    """A mutation that takes only the id of a lesson or a tournament."""
    return f"mutation ($id: ID!) {{ result: {name}({argument}: $id) {{ {_REFUSAL} }} }}"


@cache
def move(name: str) -> str:
    return f"""mutation ($input: {name[0].upper()}{name[1:]}Input!) {{
      result: {name}(input: $input) {{
        ... on GameUpdate {{
          game {{ id seats {{ color pupil {{ id }} }} }}
          events {{
            __typename at
            ... on CardAnswered {{ color }}
            ... on ChallengeResolved {{ color success }}
            ... on ActivityResolved {{ winners }}
          }}
        }}
        {_REFUSAL}
      }}
    }}"""
