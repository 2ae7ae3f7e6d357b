-- JSON: [player, question, answer] for each move in the step, by which a repeat of it is known.
ALTER TABLE steps ADD COLUMN answers TEXT;

-- About how many bytes the player's play has stored. Earlier play is reckoned by its results.
ALTER TABLE players ADD COLUMN stored INTEGER NOT NULL DEFAULT 0;
UPDATE players SET stored = 2048 * (SELECT count(*) FROM results WHERE player_id = id);

-- The score at each open Pig table as of its checkpoint, from the first seat's results there.
-- A damaged checkpoint or result is passed over, and is reported when it is read.
WITH pig AS MATERIALIZED (
    SELECT id,
        checkpoint ->> '$.table.round.number' AS games,
        checkpoint ->> '$.table.occupants[0].player.id' AS first,
        checkpoint ->> '$.table.occupants[1].player.id' AS second
    FROM open_tables
    WHERE CASE WHEN json_valid(checkpoint) THEN checkpoint ->> '$.table.game.pig' IS NOT NULL END
), scores AS (
    SELECT pig.id, first, second,
        sum(result ->> '$.outcome.race.verdict' = 'win') AS won,
        sum(result ->> '$.outcome.race.verdict' = 'loss') AS lost
    FROM pig JOIN results ON player_id = first
    WHERE CASE WHEN json_valid(result)
        THEN result ->> '$.round.table' = pig.id AND result ->> '$.round.number' <= games END
    GROUP BY pig.id
)
UPDATE open_tables
SET checkpoint = json_set(checkpoint, '$.series', json_array(
    json_object('winner', first, 'loser', second, 'games', won),
    json_object('winner', second, 'loser', first, 'games', lost)
))
FROM scores WHERE scores.id = open_tables.id;
