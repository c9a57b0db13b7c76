-- Finished tournaments in the `analytics` schema. Their streams hold no name, typed or not.

CREATE VIEW finished_tournaments AS
SELECT
    stream_id AS tournament_id,
    first.at AS created_at,
    first.events -> 0 AS created,
    finish.at AS ended_at,
    finish.version,
    jsonb_path_query_first(finish.events, '$[*].standings') AS standings
FROM stream_commands AS first, LATERAL (
    SELECT at, version, events FROM stream_commands
    WHERE stream_id = first.stream_id AND events @> '[{"type": "TournamentFinished"}]'
    ORDER BY previous_version DESC LIMIT 1
) AS finish
WHERE first.stream_type = 'tournament' AND first.previous_version = 0;

CREATE VIEW tournament_events AS
SELECT stream_id AS tournament_id, previous_version + number AS version, at, body ->> 'type' AS type, body
FROM stream_commands, jsonb_array_elements(events) WITH ORDINALITY AS event (body, number);

CREATE VIEW analytics.tournaments WITH (security_barrier) AS
SELECT
    tournament_id,
    created -> 'options' ->> 'kind' AS kind,
    created -> 'plan' ->> 'format' AS format,
    created -> 'terms' ->> 'visibility' AS visibility,
    (created -> 'terms' -> 'rated')::boolean AS rated,
    created -> 'terms' ? 'allows_programs' AS for_bots,
    pseudonym((SELECT key FROM pseudonym_key), created ->> 'host') AS host,
    (created -> 'terms' -> 'max_players')::integer AS table_size,
    (created -> 'terms' -> 'turn_seconds')::integer AS turn_seconds,
    (created -> 'plan' -> 'rounds')::integer AS rounds,
    (created -> 'plan' -> 'minutes')::integer AS minutes,
    created -> 'plan' -> 'series' ->> 'repeat' AS repeat,
    jsonb_array_length(standings) AS entrants,
    created_at,
    (
        SELECT at FROM stream_commands
        WHERE stream_id = tournament_id AND events @> '[{"type": "TournamentStarted"}]'
        ORDER BY previous_version LIMIT 1
    ) AS started_at,
    ended_at
FROM finished_tournaments;

CREATE VIEW analytics.tournament_standings WITH (security_barrier) AS
SELECT
    tournament_id, rank, pseudonym((SELECT key FROM pseudonym_key), player) AS player,
    points, tie_break, played, byes
FROM finished_tournaments, jsonb_to_recordset(standings) AS standing (
    player text, rank integer, points integer, tie_break double precision, played integer, byes integer
);

-- A score names its table by its index among all the tournament's. The two are brought together by
-- grouping, since the planner would join an arena's thousands of tables in a nested loop.
CREATE VIEW analytics.tournament_games WITH (security_barrier) AS
SELECT
    tournament_id,
    (game.pairing -> 'round')::integer AS round,
    (game.pairing ->> 'game_id')::uuid AS game_id,
    ('{RED, YELLOW, GREEN, BLUE}'::text[])[seat] AS color,
    pseudonym((SELECT key FROM pseudonym_key), entrant) AS player,
    (game.points ->> seat::integer - 1)::integer AS points
FROM
    finished_tournaments AS finished,
    LATERAL (
        SELECT
            (array_agg(pairing) FILTER (WHERE pairing IS NOT NULL))[1],
            (array_agg(points) FILTER (WHERE points IS NOT NULL))[1]
        FROM (
            SELECT
                row_number() OVER (ORDER BY version, number) - 1,
                pairing || jsonb_strip_nulls(jsonb_build_object('round', round)),
                NULL
            FROM
                (
                    SELECT version, body -> 'round' AS round, body -> 'tables' AS tables
                    FROM tournament_events
                    WHERE tournament_id = finished.tournament_id AND type = 'TablesPaired' OFFSET 0
                ) AS paired,
                jsonb_array_elements(tables) WITH ORDINALITY AS each_table (pairing, number)
            UNION ALL
            SELECT (body -> 'table')::integer, NULL, body -> 'points' FROM tournament_events
            WHERE tournament_id = finished.tournament_id AND type = 'GameScored'
        ) AS part (index, pairing, points)
        GROUP BY index
    ) AS game (pairing, points),
    jsonb_array_elements_text(game.pairing -> 'players') WITH ORDINALITY AS sitter (entrant, seat);
