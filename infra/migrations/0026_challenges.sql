CREATE TABLE challenges (
    id uuid PRIMARY KEY,
    challenger_id uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    rival_id uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    setup jsonb NOT NULL,
    game_id uuid NOT NULL,  -- which exists only once it has been accepted
    expires_at timestamptz NOT NULL,
    answer text CHECK (answer IN ('ACCEPTED', 'DECLINED', 'CANCELLED'))
);
CREATE INDEX ON challenges (challenger_id);
CREATE INDEX ON challenges (rival_id);
CREATE INDEX ON challenges (expires_at);

-- The people who have turned challenges off.
CREATE TABLE unchallengeable (
    player_id uuid PRIMARY KEY REFERENCES players ON DELETE CASCADE
);
