-- Apart from `tokens`, where release 1 would take each for one that may do anything.
CREATE TABLE app_tokens (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    hash bytea NOT NULL UNIQUE,
    player_id uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    name text NOT NULL,
    scopes text[] NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON app_tokens (player_id);
