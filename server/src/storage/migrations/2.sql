-- JSON: [player, question, answer] for each move in the step, by which a repeat of it is known.
ALTER TABLE steps ADD COLUMN answers TEXT;

-- About how many bytes the player's play has stored. Earlier play is reckoned by its results.
ALTER TABLE players ADD COLUMN stored INTEGER NOT NULL DEFAULT 0;
UPDATE players SET stored = 2048 * (SELECT count(*) FROM results WHERE player_id = id);
