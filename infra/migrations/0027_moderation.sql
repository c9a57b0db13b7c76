CREATE TABLE reports (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    at timestamptz NOT NULL DEFAULT now(),
    game_id uuid NOT NULL,
    player_id uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    reporter_id uuid REFERENCES players ON DELETE SET NULL,
    reason text NOT NULL,
    phrases jsonb NOT NULL,
    closed_at timestamptz,
    is_seen boolean NOT NULL DEFAULT false,  -- by its reporter, since it was closed
    UNIQUE (game_id, player_id, reporter_id)
);
CREATE INDEX ON reports (at);
CREATE INDEX ON reports (at) WHERE closed_at IS NULL;
CREATE INDEX ON reports (player_id, at);
CREATE INDEX ON reports (reporter_id, at);

-- A ban is enforced through players.banned_at, which release 1 reads too.
CREATE TABLE sanctions (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    player_id uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    kind text NOT NULL,
    reason text NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    until timestamptz,
    ended_at timestamptz,
    is_seen boolean NOT NULL DEFAULT false
);
CREATE INDEX ON sanctions (player_id, at);
CREATE INDEX ON sanctions (until) WHERE ended_at IS NULL;
CREATE INDEX ON sanctions (ended_at);

-- It outlasts the players whose ids it holds. Without a moderator, the operator acted.
CREATE TABLE moderation_record (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at timestamptz NOT NULL DEFAULT now(),
    kind text NOT NULL,
    reason text NOT NULL,
    moderator_id uuid,
    player_id uuid,
    game_id uuid,
    until timestamptz
);
CREATE INDEX ON moderation_record (at);

-- Only the reason may change, so that an erased player's name can be taken out of it.
CREATE TRIGGER unchanged
BEFORE UPDATE OF id, at, kind, moderator_id, player_id, game_id, until ON moderation_record
FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TABLE past_names (
    player_id uuid REFERENCES players ON DELETE CASCADE,
    name text,
    until timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (player_id, name)
);
CREATE INDEX ON past_names (until);

-- What each recent game did to its players' skills, so that it can be taken back.
CREATE TABLE rating_effects (
    game_id uuid PRIMARY KEY,
    at timestamptz NOT NULL,
    effects jsonb NOT NULL
);
CREATE INDEX ON rating_effects (at);

-- The finished games that move no rating. Ratings are a fold of the log and of this table.
-- A voided game counts until the feed reaches `voided_after`, where its `effects` are taken back.
CREATE TABLE withheld_ratings (
    game_id uuid PRIMARY KEY,
    cause text NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    voided_after bigint,
    effects jsonb
);
CREATE INDEX ON withheld_ratings (voided_after);

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON withheld_ratings
FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- How far into the feed ratings have ever been given. Unlike a checkpoint it never starts afresh,
-- so no game is judged twice. A trigger keeps it, as release 1 gives ratings too.
CREATE TABLE ratings_given (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    position bigint NOT NULL
);
INSERT INTO ratings_given (position) SELECT position FROM feed ORDER BY position DESC LIMIT 1;

CREATE FUNCTION note_ratings_given() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO ratings_given (position) VALUES (NEW.position)
    ON CONFLICT (only_row) DO UPDATE SET position = NEW.position
    WHERE ratings_given.position < NEW.position;
    RETURN NULL;
END
$$;

CREATE TRIGGER note_ratings_given AFTER UPDATE OF position ON checkpoints
FOR EACH ROW WHEN (NEW.projection = 'ratings' AND NEW.position > 0)
EXECUTE FUNCTION note_ratings_given();
