-- A token whose name has moved to another device stays, so that its own device can be told why.
ALTER TABLE tokens ADD COLUMN is_void INTEGER NOT NULL DEFAULT 0;

-- The rejoin code follows from this and the server's key. NULL until the player has asked for it.
ALTER TABLE players ADD COLUMN code_salt BLOB;
-- The player has come with the host's key.
ALTER TABLE players ADD COLUMN has_hosted INTEGER NOT NULL DEFAULT 0;
-- The host renamed the player while they were away, and they have yet to be told.
ALTER TABLE players ADD COLUMN is_renamed INTEGER NOT NULL DEFAULT 0;
-- Stored games and tournaments keep this id, and the player whom it has become is looked up.
ALTER TABLE players ADD COLUMN merged_into INTEGER REFERENCES players;

-- Every name that leads to a player. Its keys have no spaces or punctuation.
CREATE TABLE names (
    player_id INTEGER NOT NULL REFERENCES players,
    name TEXT NOT NULL,
    spelling TEXT NOT NULL,
    look TEXT NOT NULL,
    is_former INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX names_by_player ON names (player_id);
CREATE INDEX names_by_spelling ON names (spelling);
CREATE INDEX names_by_look ON names (look);

CREATE TABLE class_list (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    words TEXT NOT NULL, -- those of the name, with no letter case, accents or punctuation
    is_unordered INTEGER NOT NULL, -- nothing said which part is the first name
    player_id INTEGER UNIQUE REFERENCES players
) STRICT;

-- The name of a player who is being forgotten, until nothing else of them is left.
ALTER TABLE players ADD COLUMN being_erased TEXT;

-- What the host has done to a player who may not have seen it.
CREATE TABLE untold (
    player_id INTEGER NOT NULL,
    news TEXT NOT NULL, -- JSON: the notice
    PRIMARY KEY (player_id, news)
) STRICT, WITHOUT ROWID;

CREATE TABLE visits (
    player_id INTEGER NOT NULL,
    at INTEGER NOT NULL, -- Unix time, rounded down to a quarter of an hour
    PRIMARY KEY (player_id, at)
) STRICT, WITHOUT ROWID;
-- Of earlier visits, only results and tournaments tell.
INSERT OR IGNORE INTO visits SELECT player_id, at - at % 900 FROM (
    SELECT player_id, at FROM results
    UNION ALL
    SELECT player_id, CASE WHEN json_valid(setup) THEN setup ->> 'opened_at' END
    FROM entrants JOIN tournaments ON id = tournament_id
);

-- Four bytes for each of the player's moves, so that a report need not replay the game.
ALTER TABLE results ADD COLUMN choices BLOB NOT NULL DEFAULT x'';

-- JSON: the colour and the creature. NULL until the player has chosen.
ALTER TABLE players ADD COLUMN avatar TEXT;

CREATE TABLE greedy_games (
    id INTEGER PRIMARY KEY,
    setup TEXT NOT NULL -- JSON, with the seed
) STRICT;

CREATE TABLE greedy_steps (
    game INTEGER NOT NULL,
    after INTEGER NOT NULL, -- how many of the game's events come before these
    events TEXT NOT NULL, -- JSON, with players' ids and no names
    PRIMARY KEY (game, after)
) STRICT, WITHOUT ROWID;

CREATE TABLE greedy_players (
    player_id INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (player_id, game)
) STRICT, WITHOUT ROWID;

-- One row, which ties the write-ahead log to this file: "logstamp", the stamp before, and the stamp.
CREATE TABLE log_stamp (stamp BLOB NOT NULL) STRICT;
INSERT INTO log_stamp VALUES (x'6c6f677374616d7000000000000000000000000000000000');

ALTER TABLE server ADD COLUMN is_ladder_closed INTEGER NOT NULL DEFAULT 0;

-- Each player's latest Pig bot.
CREATE TABLE ladder (
    number INTEGER PRIMARY KEY, -- a later entry has a higher one
    player_id INTEGER NOT NULL UNIQUE REFERENCES players,
    figures TEXT NOT NULL, -- JSON, with its chance against each earlier entry
    answers BLOB NOT NULL -- a bit for each position of Pig to 100
) STRICT;

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players,
    at INTEGER NOT NULL, -- Unix time
    against_perfect REAL NOT NULL
) STRICT;
CREATE INDEX attempts_by_player ON attempts (player_id);
