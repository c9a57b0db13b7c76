-- Classes hold children's names, so they are ordinary tables. The log has only a pupil's id.
CREATE TABLE taught_classes (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    owner_id uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    name text NOT NULL,
    time_zone text NOT NULL,
    created_at timestamptz NOT NULL,
    used_at timestamptz NOT NULL  -- its last lesson, or else its creation
);
CREATE INDEX ON taught_classes (owner_id);
CREATE INDEX ON taught_classes (used_at);

-- A class's teachers besides its owner.
CREATE TABLE class_colleagues (
    class_id uuid NOT NULL REFERENCES taught_classes ON DELETE CASCADE,
    player_id uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    added_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (class_id, player_id)
);
CREATE INDEX ON class_colleagues (player_id);

-- Recent commands, to tell a retry from a reused id. The hash covers names, and goes with any.
CREATE TABLE class_commands (
    key bytea PRIMARY KEY,
    class_id uuid NOT NULL REFERENCES taught_classes ON DELETE CASCADE,
    request_hash bytea,
    at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON class_commands (class_id);

CREATE TABLE class_pupils (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    class_id uuid NOT NULL REFERENCES taught_classes ON DELETE CASCADE,
    place integer NOT NULL,  -- in the teacher's list
    name text NOT NULL,
    picture text NOT NULL,
    level smallint
);
CREATE INDEX ON class_pupils (class_id);

-- What a pupil typed. The copy in `typed_texts`, under the same command, belongs to the device.
CREATE TABLE pupil_answers (
    pupil_id uuid NOT NULL REFERENCES class_pupils ON DELETE CASCADE,
    game_id uuid NOT NULL,
    previous_version integer NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (pupil_id, game_id, previous_version)
);

-- A teacher's verdict on a typed answer, in place of the server's.
CREATE TABLE pupil_verdicts (
    pupil_id uuid NOT NULL REFERENCES class_pupils ON DELETE CASCADE,
    game_id uuid NOT NULL,
    previous_version integer NOT NULL,
    passed boolean NOT NULL,
    PRIMARY KEY (pupil_id, game_id, previous_version)
);
