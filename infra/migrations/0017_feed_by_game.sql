-- Finds a game's milestones without reading its moves.
CREATE INDEX ON feed (game_id);
