-- Finds a class's lessons in the log. A row comes just before its stream, and the next is added only
-- once that stream has ended. So only a class's last lesson can be open, or not yet in the log.
CREATE TABLE class_lessons (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    class_id uuid NOT NULL REFERENCES taught_classes ON DELETE CASCADE,
    number integer NOT NULL,
    UNIQUE (class_id, number)
);

-- Finds a device's lessons, for as long as they may be open. The lesson's stream has the last word.
CREATE TABLE lesson_devices (
    player_id uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    lesson_id uuid NOT NULL,
    joined_at timestamptz NOT NULL,
    PRIMARY KEY (player_id, lesson_id)
);
CREATE INDEX ON lesson_devices (joined_at);
