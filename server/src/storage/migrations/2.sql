-- JSON: [player, question, answer] for each move in the step, by which a repeat of it is known.
ALTER TABLE steps ADD COLUMN answers TEXT;

-- Someone has been forgotten, and the file's free pages and its log may still hold their name.
ALTER TABLE server ADD COLUMN needs_compacting INTEGER NOT NULL DEFAULT 0;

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

-- A tournament was one JSON value, names included. It becomes rows, so that a change writes one.
ALTER TABLE tournaments RENAME TO whole_tournaments;
DELETE FROM whole_tournaments WHERE NOT json_valid(state);

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    setup TEXT NOT NULL -- JSON: when it opened, its game, its length and its phase
) STRICT;

CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    lot INTEGER NOT NULL, -- random, for ties in pairing
    status TEXT NOT NULL, -- JSON
    PRIMARY KEY (tournament_id, player_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE pairings (
    tournament_id INTEGER NOT NULL,
    round INTEGER NOT NULL, -- counted from 1
    number INTEGER NOT NULL, -- counted from 1 in each round
    game TEXT NOT NULL, -- JSON: its table, and how it ended for each side. A bye has one side.
    PRIMARY KEY (tournament_id, round, number)
) STRICT, WITHOUT ROWID;

INSERT INTO tournaments
SELECT id, json_object(
    'game', json_object('pig', state ->> 'target'),
    'length', state ->> 'length',
    'phase', state ->> 'phase'
) FROM whole_tournaments;

-- Someone who is banned is out of a tournament that is not over, and any game ahead of them is void.
INSERT INTO entrants
SELECT whole.id, players.id, entrant.key, json_quote(CASE
    WHEN banned AND state ->> 'phase' != 'finished' THEN 'removed'
    WHEN entrant.value ->> 'withdrawn' THEN 'withdrawn'
    ELSE 'in' END)
FROM whole_tournaments AS whole, json_each(state, '$.entrants') AS entrant
JOIN players ON players.id = entrant.value ->> '$.player.id';

-- A margin of 0 was a forfeit, with no reason kept: a table shows that the loser had come.
WITH games AS MATERIALIZED (
    SELECT whole.id, round.key + 1 AS round, game.key + 1 AS number, game.value AS game,
        game.value ->> 'result' IS NOT NULL AS is_decided,
        game.value ->> '$.result.winner' AS winner,
        game.value ->> '$.result.margin' AS margin,
        EXISTS (SELECT 1 FROM json_each(game.value, '$.players') AS side JOIN entrants
            ON tournament_id = whole.id AND player_id = side.value AND status = '"removed"') AS is_void
    FROM whole_tournaments AS whole, json_each(state, '$.rounds') AS round,
        json_each(round.value, '$.games') AS game
)
INSERT INTO pairings
SELECT id, round, number, json_object('table', game ->> 'table', 'sides', json((
    SELECT json_group_array(json_object('player', side.value, 'finish', json(CASE
        WHEN NOT is_decided THEN iif(is_void, '"void"', 'null')
        WHEN side.value = winner THEN json_object('placed', json_object('place', 1, 'margin', margin))
        WHEN margin > 0 THEN json_object('placed', json_object('place', 2, 'margin', -margin))
        ELSE json_object('forfeited', iif(game ->> 'table' IS NULL, 'away', 'left')) END
    )) ORDER BY side.key)
    FROM json_each(game, '$.players') AS side
))) FROM games;

INSERT INTO pairings
SELECT whole.id, round.key + 1, json_array_length(round.value, '$.games') + 1,
    json_object('sides', json_array(json_object('player', round.value ->> 'bye', 'finish', 'bye')))
FROM whole_tournaments AS whole, json_each(state, '$.rounds') AS round
WHERE round.value ->> 'bye' IS NOT NULL;

DROP TABLE whole_tournaments;
