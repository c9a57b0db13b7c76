-- The log of every aggregate but the table. Release 1 takes each row of `commands` for a game's.
CREATE TABLE stream_commands (
    stream_type text NOT NULL CHECK (stream_type <> 'game'),
    stream_id uuid NOT NULL,
    previous_version integer NOT NULL CHECK (previous_version >= 0),
    version integer NOT NULL,
    at timestamptz NOT NULL,
    actor jsonb NOT NULL,
    events jsonb NOT NULL,
    command_key bytea,
    request_hash bytea,
    due_at timestamptz,
    PRIMARY KEY (stream_id, previous_version),
    CHECK (version > previous_version),
    CHECK (version = previous_version + jsonb_array_length(events))
);

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON stream_commands
FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE VIEW all_commands AS
SELECT
    'game'::text AS stream_type, game_id AS stream_id,
    previous_version, version, at, actor, events, command_key, request_hash, due_at
FROM commands
UNION ALL
SELECT
    stream_type, stream_id,
    previous_version, version, at, actor, events, command_key, request_hash, due_at
FROM stream_commands;

-- All streams share `timers`, whose `game_id` is now any stream's id. Release 1 sees only games'
-- timers: it claims them through lease_due_games(), and otherwise looks them up by a game's id.
ALTER TABLE timers ADD COLUMN stream_type text NOT NULL DEFAULT 'game';

-- Drops, postpones or leases each expired timer of those types. Returns the streams really due.
CREATE FUNCTION lease_due_streams(stream_types text[], moment timestamptz, lease interval, most integer)
RETURNS TABLE (due_type text, due_id uuid) LANGUAGE plpgsql AS $$
DECLARE
    expired timers[];
BEGIN
    expired := ARRAY(
        SELECT timers FROM timers WHERE due_at <= moment AND stream_type = ANY(stream_types)
        ORDER BY due_at LIMIT most FOR UPDATE SKIP LOCKED
    );
    -- An append locks its stream's timer too, so this new snapshot holds each one's last command.
    RETURN QUERY
    WITH logged AS (
        SELECT timer.stream_type, timer.game_id AS id, (
            -- A command from the future was timed by a wrong clock, and so was its due time.
            SELECT CASE WHEN last.at > moment + interval '5 s' AND last.due_at IS NOT NULL
                THEN moment ELSE last.due_at END
            FROM all_commands AS last
            WHERE last.stream_id = timer.game_id
            ORDER BY previous_version DESC LIMIT 1
        ) AS due_at
        FROM unnest(expired) AS timer
    ), dropped AS (
        DELETE FROM timers USING logged WHERE game_id = id AND logged.due_at IS NULL
    ), moved AS (
        UPDATE timers
        SET due_at = CASE WHEN logged.due_at > moment THEN logged.due_at ELSE moment + lease END
        FROM logged WHERE game_id = id AND logged.due_at IS NOT NULL
    )
    SELECT stream_type, id FROM logged WHERE due_at <= moment;
END
$$;

-- The heartbeat comes first, so that no timer fires before an outage that it met is on record.
CREATE FUNCTION claim_due_streams(stream_types text[], moment timestamptz, lease interval, most integer)
RETURNS TABLE (due_type text, due_id uuid) LANGUAGE plpgsql AS $$
BEGIN
    IF keep_time(moment) THEN
        RETURN QUERY SELECT * FROM lease_due_streams(stream_types, moment, lease, most);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION lease_due_games(moment timestamptz, lease interval, most integer)
RETURNS SETOF uuid LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY SELECT due_id FROM lease_due_streams('{game}', moment, lease, most);
END
$$;
