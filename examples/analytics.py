"""Answers questions from an export, with DuckDB, and plots the answers.

    tablee export --out export --positions
    python examples/analytics.py export

Needs `pip install duckdb matplotlib`. docs/analytics.md describes the tables.
"""

import argparse
import sys
import textwrap
from collections.abc import Callable
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import matplotlib
from matplotlib.figure import Figure

Z = 1.96  # for 95% confidence
LABEL_WIDTH = 50

# Games that were played out, by one kind of player: bots play differently from children.
VIEWS = """
    CREATE VIEW played AS
    SELECT * FROM games WHERE reason = 'PLAYED_OUT' AND CASE
        WHEN getvariable('simulated') THEN simulated
        ELSE game_id NOT IN (SELECT game_id FROM seats WHERE is_bot OR taken_over)
    END;

    CREATE VIEW studied AS FROM games WHERE simulated = getvariable('simulated');

    CREATE MACRO is_studied(actor) AS actor = if(getvariable('simulated'), 'bot', 'person');

    CREATE VIEW results AS
    SELECT game_id, color, (rank = 1)::int / sum((rank = 1)::int) OVER (PARTITION BY game_id) AS win
    FROM seats SEMI JOIN played USING (game_id);
"""


class Question(NamedTuple):
    title: str
    unit: str
    observations: str  # SQL that gives a `label` and a `value` for each observation
    table: str = "games"  # an export may lack it
    is_rate: bool = False  # each value is 0 or 100
    top: int | None = None  # to keep only that many of the highest in each group
    group: Callable[[str], str] = lambda label: ""
    if_empty: str = "Too few games to say."


QUESTIONS = (
    Question(
        "Does starting help?",
        "starter's share of wins, above an even share (points)",
        """
        WITH starters AS (
            SELECT game_id, arg_min(color, version) AS color
            FROM (FROM insertions UNION ALL BY NAME FROM rolls WHERE NOT opening)
            GROUP BY game_id
        )
        SELECT
            format('{}{}, {} seats', lower(kind), if(expert, ' expert', ''), seats) AS label,
            100 * (win - 1 / seats) AS value
        FROM starters JOIN results USING (game_id, color) JOIN played USING (game_id)
        """,
    ),
    Question(
        "What do crossroads change?",
        "turns in a standard game of Labyrinth",
        """
        SELECT format('{} crossroads, {} seats', crossroads, seats) AS label, count(*) AS value
        FROM insertions JOIN played USING (game_id) WHERE NOT expert
        GROUP BY game_id, crossroads, seats
        """,
    ),
    # Seats are compared with those that won as many, as winning one is itself a sign of skill.
    # It is still an association: a seat that is behind may be the more tempted to spend.
    Question(
        "Is an umbrella better spent or kept?",
        "seat's share of wins, above an even share (points)",
        """
        WITH awards AS (
            SELECT game_id, unnest((data ->> 'awarded')::json::varchar[]) AS color
            FROM events WHERE type = 'ActivityResolved'
        ), won AS (
            SELECT game_id, color, count(*) AS won FROM awards GROUP BY ALL
        ), spenders AS (
            SELECT DISTINCT game_id, color, true AS spent
            FROM events WHERE type = 'ExplorerWalked' AND (data ->> 'used_umbrella') = 'true'
        )
        SELECT
            format('won {}, {}', if(won = 1, 'one', 'several'), if(spent, 'spent', 'kept'))
                AS label,
            100 * (win - 1 / seats) AS value
        FROM won LEFT JOIN spenders USING (game_id, color)
        JOIN results USING (game_id, color) JOIN played USING (game_id)
        """,
    ),
    # Each turn is compared with the seat's others, or slow players who lose would pass for it.
    Question(
        "Do players slow down when behind?",
        "seconds of thought, above the seat's mean in that game",
        """
        SELECT
            lower(kind) || ', ' || ['behind', 'level', 'ahead'][sign(ahead_by) + 2] AS label,
            thinking_seconds - avg(thinking_seconds) OVER (PARTITION BY game_id, color) AS value
        FROM turns JOIN studied USING (game_id)
        WHERE is_studied(actor) AND outcome <> 'UNFINISHED'
        """,
        "turns",
    ),
    Question(
        "How fast do players improve?",
        "rating, above the player's first in that pool (points)",
        """
        WITH careers AS (
            SELECT
                player, pool, (row_number() OVER career - 1) // 5 AS stage,
                rating_after - first(rating_before) OVER career AS gain
            FROM ratings SEMI JOIN studied USING (game_id)
            WINDOW career AS (PARTITION BY player, pool ORDER BY "at")
        )
        SELECT format('games {:2} to {}', 5 * stage + 1, 5 * stage + 5) AS label, avg(gain) AS value
        FROM careers WHERE stage < 6 GROUP BY player, pool, stage
        """,
        "ratings",
        if_empty="Too few rated games. Simulated games are never rated.",
    ),
    Question(
        "Do ratings predict results?",
        "share of pairs in which the higher rated ranked better, ties aside (%)",
        """
        SELECT
            CASE WHEN gap < 100 THEN 'gap   1 to 99' WHEN gap < 300 THEN 'gap 100 to 299'
                ELSE 'gap 300 or more' END AS label,
            100 * is_right::int AS value
        FROM (
            SELECT high.rating_before - low.rating_before AS gap, high.rank < low.rank AS is_right
            FROM ratings AS high JOIN ratings AS low USING (game_id) JOIN studied USING (game_id)
            WHERE high.rating_before > low.rating_before AND high.rank <> low.rank
        )
        """,
        "ratings",
        is_rate=True,
        if_empty="Too few rated games. Simulated games are never rated.",
    ),
    Question(
        "Which skills are hard, at which level?",
        "share of tries missed (%)",
        """
        SELECT format('level {}: {}', level, skill) AS label, 100 * (NOT passed)::int AS value
        FROM answers SEMI JOIN studied USING (game_id)
        WHERE is_studied(actor) AND skill IS NOT NULL AND level IS NOT NULL
        """,
        "answers",
        is_rate=True,
        top=3,
        group=lambda label: label.partition(":")[0],
    ),
    Question(
        "What does the hardest card say?",
        "share of tries missed (%)",
        """
        SELECT format('{} [{}]', prompt, cards.card) AS label, 100 * (NOT passed)::int AS value
        FROM answers JOIN cards USING (card_id) SEMI JOIN studied USING (game_id)
        WHERE is_studied(actor)
        """,
        "cards",
        is_rate=True,
        top=4,
    ),
    Question(
        "Which wrong choice misleads?",
        "share of the card's picks (%)",
        """
        WITH picks AS (
            SELECT card_id, choice AS picked, unnest(range(picks)) FROM choice_counts
            WHERE NOT getvariable('simulated')
        ), wrong AS (
            SELECT DISTINCT card_id, choice FROM choice_counts WHERE picks > 0 AND NOT correct
        )
        SELECT
            format('"{}" for: {} [{}]', choice, prompt, card) AS label,
            100 * (picked = choice)::int AS value
        FROM wrong JOIN picks USING (card_id) JOIN cards USING (card_id)
        """,
        "choice_counts",
        is_rate=True,
        top=4,
        if_empty="No card has misled five people yet. Bots pick no choice.",
    ),
    # The simplest of models: the arrow most played in the like positions of other games.
    Question(
        "Can a model learn to play?",
        "share of arrows guessed, in games that it has not seen (%)",
        """
        WITH moves AS (
            SELECT
                arrow, game_id < '4' AS is_held_out,  -- a quarter of the ids, which are random
                'knowing ' || unnest(['nothing', 'the target', 'the target and the pawn']) AS label,
                [target_row, target_column, pawn_row, pawn_column][:unnest([0, 2, 4])] AS features
            FROM positions SEMI JOIN studied USING (game_id) WHERE is_studied(actor)
        ), model AS (
            SELECT features, first(arrow ORDER BY played DESC, arrow) AS guess
            FROM (
                SELECT features, arrow, count(*) AS played FROM moves WHERE NOT is_held_out
                GROUP BY ALL
            )
            GROUP BY features
        )
        SELECT label, if(guess = arrow, 100, 0) AS value
        FROM moves LEFT JOIN model USING (features) WHERE is_held_out
        """,
        "positions",
        is_rate=True,
    ),
)


class Estimate(NamedTuple):
    label: str
    mean: float
    low: float  # the bounds of a 95% confidence interval
    high: float
    observations: int


def load(folder: Path, *, simulated: bool) -> duckdb.DuckDBPyConnection:
    database = duckdb.connect()
    for file in folder.glob("*.parquet"):
        database.read_parquet(str(file)).create_view(file.stem)
    database.execute(f"SET VARIABLE simulated = {simulated}; {VIEWS}")
    return database


def has_rows(database: duckdb.DuckDBPyConnection, query: str) -> bool:
    return bool(database.sql(query).limit(1).fetchall())


def answer(database: duckdb.DuckDBPyConnection, question: Question) -> list[Estimate]:
    rows = database.sql(f"""
        SELECT label, avg(value), stddev_samp(value), count(*)
        FROM ({question.observations}) GROUP BY label HAVING count(*) > 1 ORDER BY label
    """)
    estimates = []
    for label, mean, deviation, count in rows.fetchall():
        margin = Z * deviation / count**0.5
        low, high = mean - margin, mean + margin
        if question.is_rate:
            low, high = wilson(mean / 100, count)
        estimates.append(Estimate(label, mean, low, high, count))
    if not question.top:
        return estimates
    # By the lower bound, or two misses in two tries would come first.
    estimates.sort(key=lambda each: (question.group(each.label), -each.low))
    groups = groupby(estimates, key=lambda each: question.group(each.label))
    return [each for _, group in groups for each in islice(group, question.top)]


def wilson(share: float, count: int) -> tuple[float, float]:
    """Wilson's interval in percent, which holds for few observations too."""
    middle = share * count + Z**2 / 2
    margin = Z * (share * (1 - share) * count + Z**2 / 4) ** 0.5
    return 100 * (middle - margin) / (count + Z**2), 100 * (middle + margin) / (count + Z**2)


def report(question: Question, estimates: list[Estimate]) -> None:
    print(f"{question.title} The {question.unit}:")
    for label, mean, low, high, observations in estimates:
        interval = f"({low:.0f} to {high:.0f})" if question.is_rate else f"+/- {high - mean:<5.1f}"
        print(f"  {label:<28} {mean:6.1f} {interval} n = {observations:,}")
    print("" if estimates else f"  {question.if_empty}\n")


def draw(panel: Any, question: Question, estimates: list[Estimate]) -> None:
    panel.suptitle(question.title, x=0.01, ha="left", fontweight="bold")
    axes = panel.subplots()
    if not estimates:
        axes.text(0.5, 0.5, question.if_empty, ha="center")
        axes.set_axis_off()
        return
    axes.set_xlabel(question.unit)
    axes.spines[["top", "right"]].set_visible(False)
    labels = [
        f"{textwrap.fill(each.label, LABEL_WIDTH)} (n = {each.observations:,})"
        for each in estimates
    ]
    errors = [
        [max(each.mean - each.low, 0) for each in estimates],
        [max(each.high - each.mean, 0) for each in estimates],
    ]
    axes.barh(labels, [each.mean for each in estimates], height=0.5, xerr=errors, capsize=4)
    axes.axvline(0, color="black", linewidth=0.8)
    spare = max(3 - len(estimates), 0) / 2  # or a lone bar would fill the panel
    axes.set_ylim(len(estimates) - 0.5 + spare, -0.5 - spare)


def main() -> None:
    parser = argparse.ArgumentParser(description="Answers questions from an export.")
    parser.add_argument("export", type=Path, help="a folder that `tablee export` has written")
    parser.add_argument("--plot", type=Path, default=Path("analytics.png"), help="where to draw")
    parser.add_argument("--simulated", action="store_true", help="simulated games, not people's")
    arguments = parser.parse_args()
    if not (arguments.export / "games.parquet").is_file():
        sys.exit(f"{arguments.export} has no games.parquet. Run: tablee export --out DIR")

    database = load(arguments.export, simulated=arguments.simulated)
    if not arguments.simulated and not has_rows(database, "FROM played"):
        print("People have played out no game among themselves, so these are simulated games.\n")
        database = load(arguments.export, simulated=True)
    elif not arguments.simulated and has_rows(database, "FROM games WHERE simulated"):
        print("These are people's games. For the simulated ones, add --simulated.\n")

    matplotlib.rcParams["text.parse_math"] = False  # a card may have dollar signs
    figure = Figure(figsize=(18, 18), layout="constrained")
    panels = figure.subfigures(len(QUESTIONS) // 2, 2, squeeze=False, wspace=0.04, hspace=0.06)
    for panel, question in zip(panels.flat, QUESTIONS, strict=True):
        if (arguments.export / f"{question.table}.parquet").is_file():
            estimates, asked = answer(database, question), question
        else:
            advice = f"There is no {question.table}.parquet. Run: tablee export --positions"
            estimates, asked = [], question._replace(if_empty=advice)
        report(asked, estimates)
        draw(panel, asked, estimates)
    figure.savefig(arguments.plot)
    print(f"Plotted in {arguments.plot}, with 95% confidence intervals.")


if __name__ == "__main__":
    main()
