-- More of the `analytics` schema: turns, ratings, answers, cards and choice counts.

-- As before, but without lessons' games, whose results only their teachers may see. Every view of
-- games is built on this one, and so are release 1's exports.
CREATE OR REPLACE VIEW ended_games AS
SELECT
    first.game_id,
    first.at AS created_at,
    first.actor ->> 'type' AS opened_by,
    first.events -> 0 AS created,
    last.at AS ended_at,
    last.version,
    last.events -> -1 AS ending,
    last.previous_version
FROM commands AS first, LATERAL (
    SELECT * FROM commands WHERE game_id = first.game_id ORDER BY previous_version DESC LIMIT 1
) AS last
WHERE first.previous_version = 0
    AND last.events -> -1 ->> 'type' IN ('GameFinished', 'GameAborted')
    AND first.events -> 0 -> 'organizer' ->> 'kind' IS DISTINCT FROM 'LESSON';

-- As before, with `seeded`.
CREATE OR REPLACE VIEW analytics.games WITH (security_barrier) AS
SELECT
    game_id,
    options ->> 'kind' AS kind,
    CASE ending ->> 'type' WHEN 'GameFinished' THEN 'FINISHED' ELSE 'ABORTED' END AS status,
    ending ->> 'reason' AS reason,
    terms ->> 'visibility' AS visibility,
    ending ? 'rated' AS rated,
    opened_by = 'operator' AS simulated,
    seats::integer,
    created_at,
    start.at AS started_at,
    ended_at,
    version AS events,
    (terms ->> 'turn_seconds')::integer AS turn_seconds,
    (options ->> 'expert')::boolean AS expert,
    (options ->> 'crossroads')::integer AS crossroads,
    (options ->> 'allow_reversal')::boolean AS allow_reversal,
    (options ->> 'game_master')::boolean AS game_master,
    options ->> 'umbrella_award' AS umbrella_award,
    (options ->> 'level')::integer AS level,
    pack,
    rules_version,
    terms ? 'seeded' AS seeded
FROM
    ended_games
    CROSS JOIN LATERAL (
        SELECT created -> 'options', created -> 'terms', created -> 'material' ->> 'id',
            (created -> 'rules_version')::integer
        FROM (SELECT created OFFSET 0) AS once OFFSET 0
    ) AS chosen (options, terms, pack, rules_version)
    LEFT JOIN LATERAL (
        SELECT at, previous_version FROM commands
        WHERE game_id = ended_games.game_id AND events @> '[{"type": "GameStarted"}]'
        ORDER BY previous_version LIMIT 1
    ) AS start ON true,
    LATERAL (
        SELECT sum(CASE body ->> 'type' WHEN 'SeatTaken' THEN 1 WHEN 'SeatFreed' THEN -1 ELSE 0 END)
        FROM commands, jsonb_array_elements(events) AS body
        WHERE game_id = ended_games.game_id
            AND previous_version <= coalesce(start.previous_version, ended_games.version)
    ) AS seating (seats);

-- As before, with `drawn_for`.
CREATE OR REPLACE VIEW analytics.card_results WITH (security_barrier) AS
SELECT
    game_id,
    previous_version + number::integer AS version,
    at,
    actor,
    body ->> 'color' AS color,
    (body -> 'card' -> 'draw')::integer AS draw,
    body -> 'card' ->> 'deck' AS deck,
    body -> 'card' ->> 'key' AS card,
    (SELECT by_card FROM shipped_skills)
        ->> concat_ws('/', pack_hash, body -> 'card' ->> 'deck', body -> 'card' ->> 'key')
        AS skill,
    coalesce((body -> 'success')::boolean, body -> 'winners' <> '[]') AS success,
    CASE
        WHEN body -> 'success' = 'true' THEN body ->> 'color'
        ELSE nullif(translate(body ->> 'winners', '[]",', ''), '')
    END AS winners,
    coalesce(body -> 'card' ->> 'in_place_of', body -> 'card' ->> 'deck') AS drawn_for
FROM ended_commands, jsonb_array_elements(events) WITH ORDINALITY AS event (body, number)
WHERE kind = 'MAYAGE'
    AND (events @> '[{"type": "ChallengeResolved"}]' OR events @> '[{"type": "ActivityResolved"}]')
    AND body ->> 'type' IN ('ChallengeResolved', 'ActivityResolved');


-- Turns. The functions that fold a game's log run with the analyst's rights, on events that the
-- analyst may not see. So their search path is fixed, or an operator of theirs could read them.

CREATE FUNCTION turns_in(log commands[])
RETURNS TABLE (
    version integer, at timestamptz, actor text, color text, turn integer,
    thinking interval, outcome text, score integer, ahead_by integer
)
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ROWS 50 SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    colors CONSTANT text[] := '{RED, YELLOW, GREEN, BLUE}';
    command record;
    event jsonb;
    type text;
    sender text;
    seat integer;
    mover integer;
    scores integer[];  -- by seat, and null for one that is not playing
    rivals integer[];
    -- These times are on a clock that runs only while the game does.
    clock interval := '0';
    runs_since timestamptz;
    last_step interval := '0';
    resigned interval[];
BEGIN
    turn := 0;
    FOREACH command IN ARRAY log LOOP
        IF runs_since IS NOT NULL THEN
            clock := clock + greatest(command.at - runs_since, '0');
            runs_since := command.at;
        END IF;
        sender := command.actor ->> 'type';
        FOR number IN 1 .. command.version - command.previous_version LOOP
            event := command.events -> number - 1;
            type := event ->> 'type';
            IF type IN ('TileInserted', 'PawnMoved', 'DieRolled', 'ExplorerWalked') THEN
                CONTINUE WHEN event -> 'opening' = 'true';
                IF color IS DISTINCT FROM event ->> 'color' THEN
                    IF turn > 0 THEN
                        RETURN NEXT;
                    END IF;
                    color := event ->> 'color';
                    seat := array_position(colors, color);
                    -- The wait was not this seat's until those before it had resigned.
                    IF resigned IS NOT NULL THEN
                        FOR back IN 1 .. 3 LOOP
                            EXIT WHEN (seat + 3 - back) % 4 + 1 = mover;
                            last_step := greatest(last_step, resigned[(seat + 3 - back) % 4 + 1]);
                        END LOOP;
                    END IF;
                    mover := seat;
                    version := command.previous_version + number;
                    at := command.at;
                    actor := sender;
                    turn := turn + 1;
                    thinking := '0';
                    score := scores[seat];
                    rivals := scores;
                    rivals[seat] := NULL;
                    ahead_by := score - greatest(rivals[1], rivals[2], rivals[3], rivals[4]);
                ELSIF sender <> 'person' AND actor <> 'clock' THEN
                    actor := sender;
                END IF;
                thinking := thinking + (clock - last_step);
                last_step := clock;
                outcome := CASE
                    WHEN type IN ('TileInserted', 'DieRolled') THEN 'UNFINISHED'
                    WHEN sender = 'clock' THEN 'TIMED_OUT'
                    WHEN event ? 'homecoming' THEN 'SCORED'
                    ELSE 'MOVED'
                END;
            ELSIF type = 'CardDrawn' THEN
                outcome := 'UNFINISHED';
            ELSIF type = 'ActivityResolved' THEN  -- and the seat rolls again
                last_step := clock;
            ELSIF type IN ('TokenWon', 'ChallengeResolved') THEN
                last_step := clock;
                IF event -> 'success' = 'false' THEN
                    outcome := CASE sender WHEN 'clock' THEN 'TIMED_OUT' ELSE 'FAILED' END;
                ELSE
                    outcome := 'SCORED';
                    scores[mover] := scores[mover] + 1;
                END IF;
            ELSIF type IN ('GameStarted', 'GameResumed') THEN
                runs_since := command.at;
            ELSIF type = 'GamePaused' THEN
                runs_since := NULL;
            ELSIF type IN ('SeatTaken', 'SeatFreed', 'PlayerResigned') THEN
                seat := array_position(colors, event ->> 'color');
                scores[seat] := CASE type WHEN 'SeatTaken' THEN 0 END;
                IF type = 'PlayerResigned' THEN
                    resigned[seat] := clock;
                    IF seat = mover AND outcome = 'UNFINISHED' THEN
                        last_step := clock;
                    END IF;
                END IF;
            END IF;
        END LOOP;
    END LOOP;
    IF turn > 0 THEN
        RETURN NEXT;
    END IF;
END
$$;

CREATE VIEW analytics.turns WITH (security_barrier) AS
SELECT
    game_id, turn.version, at, actor, color, turn,
    round(date_part('epoch', thinking) * 1000) / 1000 AS thinking_seconds,
    outcome, score, ahead_by
FROM ended_games, turns_in(ARRAY(
    SELECT commands FROM commands WHERE game_id = ended_games.game_id ORDER BY previous_version
)) AS turn;


-- Ratings. A view on the projection's table would stop a rebuild, or be dropped by release 1's,
-- and the projection's schema may have another name. So the table is looked up at each call.

CREATE FUNCTION rating_changes_in(schema text, game uuid)
RETURNS TABLE (player_id uuid, rating_before integer, rating_after integer)
LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
    RETURN QUERY EXECUTE format(
        'SELECT player_id, rating_before, rating_after FROM %I.changes WHERE game_id = $1', schema
    ) USING game;
END
$$;

-- A function in a view runs with the reader's rights, unless it has its owner's. An analyst can
-- call this one directly, so it gives nothing that the view does not.
CREATE FUNCTION analytics.rating_changes(game uuid)
RETURNS TABLE (player text, rating_before integer, rating_after integer)
LANGUAGE sql STABLE ROWS 3 SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
    SELECT pseudonym((SELECT key FROM pseudonym_key), player_id::text), rating_before, rating_after
    FROM rating_changes_in(
        (SELECT name FROM tablee_inventory WHERE (kind, projection) = ('schema', 'ratings')), game
    );
END;

CREATE VIEW analytics.ratings WITH (security_barrier) AS
SELECT
    game_id,
    ended_at AS at,
    color,
    player,
    ending -> 'rated' ->> 'pool' AS pool,
    (ending -> 'ranks' ->> color)::integer AS rank,
    rating_before,
    rating_after
FROM ended_games, LATERAL (
    SELECT color, change.*
    FROM analytics.rating_changes(game_id) AS change
    JOIN jsonb_each_text(ending -> 'rated' -> 'players') AS seat (color, id)
        ON player = pseudonym((SELECT key FROM pseudonym_key), id)
    WHERE ending ? 'rated'
    OFFSET 0
) AS change;


-- Cards. A pack that ships may change between releases, so a card's id has its pack's hash.
-- Cards are looked up in one JSON object, since the planner cannot size a join on them.

CREATE FUNCTION card_id(pack_hash text, deck text, card text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN left(pack_hash, 12) || '/' || deck || '/' || card;

-- An upload has an owner. One that has lost its owner is kept only because a game has pinned it.
CREATE VIEW shipped_cards AS
SELECT card_id(hash, deck.key, card ->> 'key') AS card_id, pack, deck.key AS deck, card
FROM
    (
        SELECT hash, content ->> 'id' AS pack, content FROM materials
        WHERE owner_id IS NULL AND NOT is_pinned OFFSET 0
    ) AS shipped,
    LATERAL (
        SELECT world ->> 'key', world -> 'cards' FROM jsonb_array_elements(content -> 'worlds') AS world
        UNION ALL SELECT 'umbrella', content -> 'umbrella'
    ) AS deck (key, cards),
    jsonb_array_elements(deck.cards) AS card;

CREATE VIEW analytics.cards WITH (security_barrier) AS
SELECT
    card_id,
    pack,
    deck,
    card ->> 'key' AS card,
    coalesce(card ->> 'kind', 'TEMPLATE') AS kind,
    card ->> 'skill' AS skill,
    (card -> 'level')::integer AS level,
    card ->> 'prompt' AS prompt,
    coalesce(card -> 'answers' ->> 0, '{' || (card ->> 'answer') || '}') AS solution,
    card -> 'choices' AS choices
FROM shipped_cards;


-- Answers. They are the tries that statistics count: see domain/mayage/tries.py.

CREATE FUNCTION answers_in(log commands[], is_race boolean)
RETURNS TABLE (
    version integer, at timestamptz, actor text, color text, drawn jsonb, passed boolean,
    thinking interval
)
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ROWS 50 SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    colors CONSTANT text[] := '{RED, YELLOW, GREEN, BLUE}';
    command record;
    event jsonb;
    type text;
    seat integer;
    sitters text[];  -- by seat: person or bot, and null for one that is not playing
    senders text[];  -- by seat, of the answers to the card in play
    delays interval[];
    -- These times are on a clock that runs only while the game does.
    clock interval := '0';
    runs_since timestamptz;
    drawn_at interval;
BEGIN
    FOREACH command IN ARRAY log LOOP
        IF runs_since IS NOT NULL THEN
            clock := clock + greatest(command.at - runs_since, '0');
            runs_since := command.at;
        END IF;
        FOR number IN 1 .. command.version - command.previous_version LOOP
            event := command.events -> number - 1;
            type := event ->> 'type';
            CONTINUE WHEN type IN ('DieRolled', 'ExplorerWalked');
            seat := array_position(colors, event ->> 'color');
            IF type = 'CardAnswered' THEN
                senders[seat] := command.actor ->> 'type';
                delays[seat] := CASE WHEN senders[seat] <> 'clock' THEN clock - drawn_at END;
            ELSIF type = 'CardDrawn' THEN
                drawn_at := clock;
                senders := NULL;
                delays := NULL;
            ELSIF type IN ('ChallengeResolved', 'ActivityResolved') THEN
                version := command.previous_version + number;
                at := command.at;
                drawn := event -> 'card';
                FOR taker IN coalesce(seat, 1) .. coalesce(seat, 4) LOOP
                    CONTINUE WHEN sitters[taker] IS NULL;
                    color := colors[taker];
                    passed := coalesce((event -> 'success')::boolean, event -> 'winners' ? color);
                    CONTINUE WHEN is_race AND seat IS NULL AND senders[taker] IS NULL AND NOT passed;
                    actor := coalesce(
                        senders[taker],
                        CASE command.actor ->> 'type' WHEN 'clock' THEN 'clock' END,
                        sitters[taker]
                    );
                    thinking := delays[taker];
                    RETURN NEXT;
                END LOOP;
            ELSIF type IN ('GameStarted', 'GameResumed') THEN
                runs_since := command.at;
            ELSIF type = 'GamePaused' THEN
                runs_since := NULL;
            ELSIF type IN ('SeatTaken', 'BotTookOver') THEN
                sitters[seat] := CASE
                    WHEN event ?| '{level, bot_level, is_program}' THEN 'bot' ELSE 'person'
                END;
            ELSIF type IN ('SeatFreed', 'PlayerResigned') THEN
                sitters[seat] := NULL;
            END IF;
        END LOOP;
    END LOOP;
END
$$;

CREATE VIEW analytics.answers WITH (security_barrier) AS
SELECT
    game_id,
    answer.version,
    at,
    actor,
    color,
    (drawn -> 'draw')::integer AS draw,
    drawn ->> 'deck' AS deck,
    drawn ->> 'key' AS card,
    coalesce(drawn ->> 'in_place_of', drawn ->> 'deck') AS drawn_for,
    CASE WHEN shipped IS NOT NULL THEN id END AS card_id,
    shipped ->> 0 AS skill,
    (shipped ->> 1)::integer AS level,
    passed,
    round(date_part('epoch', thinking) * 1000) / 1000 AS thinking_seconds
FROM
    ended_games,
    LATERAL (
        SELECT created -> 'options', created -> 'material' ->> 'hash'
        FROM (SELECT created OFFSET 0) AS once OFFSET 0
    ) AS game (options, pack_hash),
    LATERAL (
        SELECT * FROM answers_in(
            ARRAY(
                SELECT commands FROM commands
                WHERE game_id = ended_games.game_id
                    AND (version > previous_version + 1
                        OR events -> 0 ->> 'type' NOT IN ('DieRolled', 'ExplorerWalked'))
                ORDER BY previous_version
            ),
            options ->> 'umbrella_award' = 'FIRST_CORRECT'
        )
        WHERE options ->> 'kind' = 'MAYAGE'
        OFFSET 0
    ) AS answer,
    LATERAL (SELECT card_id(pack_hash, drawn ->> 'deck', drawn ->> 'key') OFFSET 0) AS card (id),
    LATERAL (
        SELECT (
            SELECT jsonb_object_agg(card_id, jsonb_build_array(card -> 'skill', card -> 'level'))
            FROM shipped_cards
        ) -> id
        OFFSET 0
    ) AS lookup (shipped);


-- Choices. `answers` says who was wrong, so a count that rose by one would say what they picked.
-- A card's picks are therefore counted only up to the last whole five of wrong ones, in the order
-- of the feed, which never changes. A player counts once, so those are five different players'.
-- Public and private games are counted apart, since an export may have only the first.
CREATE VIEW counted_picks AS
WITH first_picks AS (
    SELECT DISTINCT ON (card_id, visibility, player) card_id, visibility, choice, position, pick.version
    FROM
        ended_games
        JOIN feed USING (game_id, previous_version),
        LATERAL (
            SELECT created -> 'terms' ->> 'visibility', created -> 'material' ->> 'hash'
            FROM (SELECT created OFFSET 0) AS once
            WHERE created ? 'material' AND NOT created -> 'terms' ? 'seeded' OFFSET 0
        ) AS game (visibility, pack_hash),
        LATERAL (
            SELECT
                card_id(pack_hash, events #>> '{0, card, deck}', events #>> '{0, card, key}')
                    COLLATE "C" AS card_id,
                actor ->> 'player' COLLATE "C" AS player,
                (events -> 0 -> 'choice')::integer AS choice,
                version
            FROM commands
            WHERE game_id = ended_games.game_id AND opened_by <> 'operator'
                AND events -> 0 -> 'choice' <> 'null' AND actor ->> 'type' = 'person'
            OFFSET 0
        ) AS pick
    ORDER BY card_id, visibility, player, position, pick.version
), judged AS (
    SELECT *, choice <> ((
        SELECT jsonb_object_agg(card_id, number - 1)
        FROM analytics.cards, jsonb_array_elements_text(choices) WITH ORDINALITY AS offered (words, number)
        WHERE words = solution
    ) -> card_id)::integer AS is_wrong  -- null for a card of an upload
    FROM first_picks OFFSET 0
), numbered AS (
    SELECT
        card_id, visibility, choice,
        count(*) FILTER (WHERE is_wrong) OVER (card ORDER BY position, version)
            + (NOT is_wrong)::integer AS next_wrong,
        count(*) FILTER (WHERE is_wrong) OVER card AS all_wrong
    FROM judged
    WINDOW card AS (PARTITION BY card_id, visibility)
)
SELECT card_id, visibility, choice, count(*) AS picks
FROM numbered WHERE next_wrong <= all_wrong / 5 * 5
GROUP BY card_id, visibility, choice;

CREATE VIEW analytics.choice_counts WITH (security_barrier) AS
SELECT
    card_id,
    visibility,
    words AS choice,
    words = solution AS correct,
    coalesce(((
        SELECT jsonb_object_agg(concat_ws(' ', card_id, visibility, choice), picks) FROM counted_picks
    ) -> concat_ws(' ', card_id, visibility, number - 1))::integer, 0) AS picks
FROM
    analytics.cards,
    jsonb_array_elements_text(choices) WITH ORDINALITY AS offered (words, number),
    (VALUES ('PUBLIC'), ('PRIVATE')) AS games (visibility);


-- As before, but it also grants what a later migration has added to the schema, and the functions
-- that those views call. A function that reads no table is of no use to an analyst by itself.
CREATE OR REPLACE FUNCTION admit_analysts() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    missing text;
BEGIN
    IF to_regrole('tablee_analyst') IS NULL THEN
        BEGIN
            CREATE ROLE tablee_analyst NOLOGIN;
        EXCEPTION
            WHEN insufficient_privilege THEN RETURN;
            WHEN duplicate_object OR unique_violation THEN NULL;
        END;
    END IF;
    PERFORM pg_advisory_xact_lock(hashtext('tablee migrations'));
    FOR missing IN
        SELECT 'USAGE ON SCHEMA analytics'
        WHERE NOT has_schema_privilege('tablee_analyst', 'analytics', 'USAGE')
        UNION ALL
        SELECT format('SELECT ON %s', view)
        FROM tablee_inventory, to_regclass(format('analytics.%I', name)) AS view
        WHERE (kind, schema) = ('view', 'analytics')
            AND NOT has_table_privilege('tablee_analyst', view, 'SELECT')
        UNION ALL
        SELECT format('EXECUTE ON FUNCTION %s', function)
        FROM unnest(ARRAY[
            'pseudonym(bytea, text)', 'pseudonyms(bytea, jsonb)',
            'with_pseudonyms(bytea, jsonb, text, text)', 'card_id(text, text, text)',
            'turns_in(commands[])', 'answers_in(commands[], boolean)',
            'analytics.rating_changes(uuid)'
        ]::regprocedure[]) AS function
        WHERE NOT has_function_privilege('tablee_analyst', function, 'EXECUTE')
    LOOP
        EXECUTE format('GRANT %s TO tablee_analyst', missing);
    END LOOP;
END
$$;
