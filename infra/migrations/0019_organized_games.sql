-- The games of lessons and tournaments, from just before they open until their organizer has heard
-- of their end.
CREATE TABLE organized_games (
    game_id uuid PRIMARY KEY,
    added_at timestamptz NOT NULL DEFAULT now(),
    leased_until timestamptz NOT NULL DEFAULT '-infinity'
);
