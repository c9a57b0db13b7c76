-- What release 1 can read. It tells other replicas its types, but not their fields.
CREATE VIEW release_1_types (type, fields) AS VALUES
    ('GameCreated', '{host, terms, options, rules_version, commitment, seed, material, rematch}'::text[]),
    ('Terms', '{max_players, visibility, rated, turn_seconds, takeover, allows_programs}'),
    ('MaterialPin', '{id, hash}'),
    ('Rematch', '{of, seats}'),
    ('SeatTaken', '{color, player, entropy_digest, bot_level, has_nickname, is_program}'),
    ('SeatFreed', '{color, removed}'),
    ('BotTookOver', '{color, player, level}'),
    ('HostChanged', '{host}'),
    ('GameStarted', '{opening}'),
    ('PlayerResigned', '{color}'),
    ('TurnTimedOut', '{color}'),
    ('ClockExtended', '{deadline}'),
    ('GamePaused', '{}'),
    ('GameResumed', '{}'),
    ('GameFinished', '{reason, ranks, rated}'),
    ('RatedGame', '{pool, players}'),
    ('GameAborted', '{reason}'),
    ('LabyrinthOptions', '{expert, crossroads, allow_reversal, theme}'),
    ('LabyrinthOpening', '{board, homes, first, pile, stacks}'),
    ('Board', '{rows, spare, lanes}'),
    ('Tile', '{number, openings, token, fixed}'),
    ('TileInserted', '{color, arrow, quarter_turns}'),
    ('PawnMoved', '{color, path, homecoming}'),
    ('TargetRevealed', '{owner, token}'),
    ('TokenWon', '{color, token}'),
    ('MayageOptions', '{game_master, umbrella_award, level}'),
    ('MayageOpening', '{board, umbrellas}'),
    ('Space', '{kind, neighbors, x, y}'),
    ('Drawn', '{draw, deck, key, numbers, order, shows_solution}'),
    ('DieRolled', '{color, die, opening}'),
    ('ExplorerWalked', '{color, steps, used_umbrella}'),
    ('CardDrawn', '{color, card, reshuffled}'),
    ('CardAnswered', '{color, card, choice, typed, correct}'),
    ('ChallengeResolved', '{color, card, success}'),
    ('ActivityResolved', '{card, winners, awarded}'),
    ('DepartureAnnounced', '{color}');

CREATE FUNCTION release_1_names() RETURNS text[] LANGUAGE sql STABLE
RETURN '{table rules 1, LABYRINTH rules 1, MAYAGE rules 1}'::text[] || ARRAY(
    SELECT type FROM release_1_types
    UNION ALL SELECT type || '.' || unnest(fields) FROM release_1_types
);

CREATE FUNCTION is_release_1(event_types text[]) RETURNS boolean LANGUAGE sql STABLE
RETURN 'GameCreated' = ANY(event_types) AND 'RulesPinned' <> ALL(event_types);

-- A newer game is one that release 1 cannot play.
CREATE FUNCTION is_newer_game(id uuid) RETURNS boolean LANGUAGE sql STABLE
RETURN EXISTS (
    SELECT FROM commands
    WHERE game_id = id AND previous_version = 0 AND events -> 1 ->> 'type' = 'RulesPinned'
);


-- Projections. After a rollback, the feed may hold entries of newer games that nobody has folded.
-- A release that cannot read them sets them aside and goes on. One that can then folds them.

ALTER TABLE feed ADD COLUMN is_newer boolean NOT NULL DEFAULT false;
CREATE INDEX feed_of_newer_games ON feed (position) WHERE is_newer;

CREATE TABLE deferred_entries (
    projection text,
    position bigint,
    PRIMARY KEY (projection, position)
);

-- Gives every pending note its position, and returns the last position.
CREATE FUNCTION advance_whole_feed() RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM feed_pending) THEN
        -- Without the lock, two replicas would give out the same positions. The statement after
        -- it takes a new snapshot, and so sees what the last holder wrote.
        PERFORM pg_advisory_xact_lock(hashtext('tablee feed'));
        WITH taken AS (DELETE FROM feed_pending RETURNING *)
        INSERT INTO feed (position, game_id, previous_version, is_newer)
        SELECT
            (SELECT coalesce(max(position), 0) FROM feed) + row_number() OVER (ORDER BY note),
            game_id,
            previous_version,
            is_newer_game(game_id)
        FROM taken;
    END IF;
    RETURN (SELECT coalesce(max(position), 0) FROM feed);
END
$$;

-- What release 1 calls. Its projections would stop for good at a newer game's entry. So they are
-- told that the feed ends just before it, and once all three are there, they are moved past it.
CREATE OR REPLACE FUNCTION advance_feed() RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    head bigint := advance_whole_feed();
    its_projections text[] := '{game_list, ratings, statistics}';
    slowest bigint;
    newer bigint;
BEGIN
    LOOP
        SELECT min(position) INTO slowest FROM checkpoints WHERE projection = ANY(its_projections);
        SELECT min(position) INTO newer FROM feed
        WHERE is_newer AND position > slowest AND position <= head;
        IF newer IS NULL THEN
            RETURN head;
        ELSIF slowest < newer - 1 THEN
            RETURN newer - 1;
        END IF;
        -- Two callers that locked the checkpoints in different orders would deadlock.
        PERFORM pg_advisory_xact_lock(hashtext('tablee feed'));
        WITH moved AS (
            UPDATE checkpoints SET position = newer
            WHERE projection = ANY(its_projections) AND position = newer - 1
            RETURNING projection
        )
        INSERT INTO deferred_entries (projection, position) SELECT projection, newer FROM moved
        ON CONFLICT DO NOTHING;
    END LOOP;
END
$$;


-- Quick match. Release 1 would ignore a new option in a ticket, and fail on a ticket that points
-- to a newer game. So while it runs there is no such ticket, and its player has to ask again.

CREATE FUNCTION drop_newer_tickets() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (
        SELECT FROM replicas
        WHERE is_release_1(event_types) AND seen_at >= now() - interval '30 s'
    ) THEN
        DELETE FROM tickets WHERE queue ? 'is_newer' OR is_newer_game(game_id);
        DELETE FROM matches WHERE lineup -> 'queue' ? 'is_newer';
    END IF;
    RETURN NULL;
END
$$;

CREATE TRIGGER release_1_starts AFTER INSERT ON replicas
FOR EACH ROW WHEN (is_release_1(NEW.event_types)) EXECUTE FUNCTION drop_newer_tickets();

-- For the moment before the other replicas have noticed it.
CREATE TRIGGER newer_ticket AFTER INSERT OR UPDATE OF queue ON tickets
FOR EACH ROW WHEN (NEW.queue ? 'is_newer') EXECUTE FUNCTION drop_newer_tickets();


-- Analytics. Each start of Tablée writes its games' lists here, so a new game needs no migration.

CREATE TABLE public_fields (
    type text PRIMARY KEY,
    fields text[]  -- null hides the event itself
);
INSERT INTO public_fields (type, fields)
SELECT type, array_remove(array_remove(array_remove(fields, 'has_nickname'), 'choice'), 'typed')
FROM release_1_types;

-- As before, but it shows only what is listed.
CREATE OR REPLACE VIEW analytics.events WITH (security_barrier) AS
SELECT
    game_id,
    event.version,
    at,
    actor,
    type,
    data ->> 'color' AS color,
    CASE
        WHEN type IN ('SeatTaken', 'BotTookOver') THEN data
            || jsonb_build_object('player', pseudonym(key, data ->> 'player'))
        WHEN type = 'HostChanged' THEN data
            || jsonb_build_object('host', pseudonym(key, data ->> 'host'))
        WHEN type = 'GameCreated' THEN with_pseudonyms(key, data, 'rematch', 'seats')
            || jsonb_build_object('host', pseudonym(key, data ->> 'host'))
        WHEN type = 'GameFinished' THEN with_pseudonyms(key, data, 'rated', 'players')
        ELSE data
    END AS data
FROM
    (SELECT (SELECT key FROM pseudonym_key) AS key) AS secret,
    ended_games,
    LATERAL (
        SELECT
            version, at, actor, type,
            CASE WHEN body - fields = '{}' THEN body
                ELSE body - ARRAY(SELECT jsonb_object_keys(body - fields)) END AS data
        FROM (
            SELECT
                previous_version + number::integer AS version, at, actor ->> 'type' AS actor,
                body ->> 'type' AS type, body - 'type' AS body
            FROM commands, jsonb_array_elements(events) WITH ORDINALITY AS event (body, number)
            WHERE game_id = ended_games.game_id
            OFFSET 0
        ) AS logged
        JOIN public_fields USING (type)
        WHERE fields IS NOT NULL
        OFFSET 0
    ) AS event;
