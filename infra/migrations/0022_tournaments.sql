-- For finding tournaments, and for what must stay out of their streams. A row is written just
-- before its stream, and its status just after, so a reader checks both against the stream.
CREATE TABLE tournaments (
    id uuid PRIMARY KEY,
    series_id uuid NOT NULL,
    host_id uuid REFERENCES players ON DELETE SET NULL,
    is_public boolean NOT NULL,
    is_arena boolean NOT NULL,
    starts_at timestamptz,
    generated_name text NOT NULL,
    typed_name text,
    created_at timestamptz NOT NULL DEFAULT now(),
    status text NOT NULL DEFAULT 'OPEN',
    ended_at timestamptz
);
CREATE INDEX ON tournaments (host_id);
CREATE INDEX ON tournaments (series_id, starts_at);
CREATE INDEX ON tournaments (ended_at);
CREATE INDEX ON tournaments (ended_at) WHERE typed_name IS NOT NULL;

CREATE TABLE tournament_entrants (
    tournament_id uuid NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    nickname text,
    present_until timestamptz NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
);
CREATE INDEX ON tournament_entrants (player_id);
CREATE INDEX ON tournament_entrants (tournament_id) WHERE nickname IS NOT NULL;

CREATE TABLE moderators (
    player_id uuid PRIMARY KEY REFERENCES players ON DELETE CASCADE
);
