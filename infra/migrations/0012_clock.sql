-- By how many seconds the replica's machine was last seen ahead of Postgres, and when.
ALTER TABLE replicas ADD COLUMN skew_seconds float8, ADD COLUMN skewed_at timestamptz;
-- False for release 1, which goes by its machine's clock.
ALTER TABLE replicas ADD COLUMN keeps_database_time boolean NOT NULL DEFAULT false;

CREATE FUNCTION is_database_time(moment timestamptz) RETURNS boolean LANGUAGE sql
RETURN abs(extract(epoch FROM moment - clock_timestamp())) <= 2;

-- Writes the heartbeat, and makes up for a gap in it or for a clock that has gone back. False if
-- the caller's time is not Postgres's.
CREATE FUNCTION keep_time(moment timestamptz) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    last_beat timestamptz;
BEGIN
    IF NOT is_database_time(moment) THEN
        RETURN false;
    END IF;
    SELECT at INTO last_beat FROM heartbeat
    WHERE at NOT BETWEEN moment - interval '0.4 s' AND clock_timestamp() + interval '5 s'
    FOR UPDATE;
    IF NOT FOUND THEN
        RETURN true;
    END IF;
    UPDATE heartbeat SET at = moment;

    IF last_beat > moment THEN
        DELETE FROM outages WHERE ended_at > moment;
        DELETE FROM replicas WHERE seen_at > moment + interval '5 s';
        -- Every timer rings, and lease_due_games() finds those that were set by the old time.
        UPDATE timers SET due_at = moment
        WHERE game_id IN (SELECT game_id FROM timers ORDER BY game_id FOR UPDATE);
        UPDATE tickets SET created_at = least(created_at, moment), present_until = moment
        WHERE player_id IN (
            SELECT player_id FROM tickets WHERE present_until > moment ORDER BY player_id FOR UPDATE
        );
    ELSIF last_beat < moment - interval '1.5 s' THEN
        INSERT INTO outages (began_at, ended_at) VALUES (last_beat, moment);
    END IF;

    -- A guest is lost with their token. Whether the server was off or its clock is wrong, they had
    -- no chance to renew it.
    IF last_beat < moment - interval '1 day' THEN
        UPDATE tokens SET expires_at = moment + least(expires_at - last_beat, interval '7 days')
        WHERE expires_at > last_beat AND expires_at < moment + interval '7 days';
    END IF;
    RETURN true;
END
$$;

-- Drops, postpones or leases each timer that has rung, and returns the games that are really due.
CREATE FUNCTION lease_due_games(moment timestamptz, lease interval, most integer)
RETURNS SETOF uuid LANGUAGE plpgsql AS $$
DECLARE
    rung uuid[];
BEGIN
    rung := ARRAY(
        SELECT game_id FROM timers WHERE due_at <= moment
        ORDER BY due_at LIMIT most FOR UPDATE SKIP LOCKED
    );
    -- An append locks its game's timer too, so this new snapshot holds each game's last command.
    RETURN QUERY
    WITH truth AS (
        SELECT id, (
            -- A command from the future was timed by a wrong clock, and so was its due time.
            SELECT CASE WHEN at > moment + interval '5 s' AND due_at IS NOT NULL
                THEN moment ELSE due_at END
            FROM commands WHERE game_id = id ORDER BY previous_version DESC LIMIT 1
        ) AS due_at
        FROM unnest(rung) AS id
    ), dropped AS (
        DELETE FROM timers USING truth WHERE game_id = id AND truth.due_at IS NULL
    ), moved AS (
        UPDATE timers
        SET due_at = CASE WHEN truth.due_at > moment THEN truth.due_at ELSE moment + lease END
        FROM truth WHERE game_id = id AND truth.due_at IS NOT NULL
    )
    SELECT id FROM truth WHERE truth.due_at <= moment;
END
$$;

-- The heartbeat comes first, so that no clock runs out before an outage that it met is on record.
CREATE FUNCTION claim_due_games(moment timestamptz, lease interval, most integer)
RETURNS SETOF uuid LANGUAGE plpgsql AS $$
BEGIN
    IF keep_time(moment) THEN
        RETURN QUERY SELECT lease_due_games(moment, lease, most);
    END IF;
END
$$;

-- What release 1 calls. If its time is not Postgres's, it leaves the clocks to any later release
-- that is running, or each would take the other's heartbeats for jumps.
CREATE OR REPLACE FUNCTION claim_timers(moment timestamptz, lease interval, most integer)
RETURNS SETOF uuid LANGUAGE plpgsql AS $$
BEGIN
    IF is_database_time(moment) OR NOT EXISTS (
        SELECT FROM replicas WHERE keeps_database_time AND seen_at > now() - interval '10 s'
    ) THEN
        PERFORM beat(moment);
        RETURN QUERY SELECT lease_due_games(moment, lease, most);
    END IF;
END
$$;
