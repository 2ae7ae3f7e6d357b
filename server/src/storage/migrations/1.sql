-- "PRLR", which tells this file from any other SQLite database.
PRAGMA application_id = 0x50524C52;

CREATE TABLE server (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    private_key BLOB NOT NULL, -- PKCS #8
    restrictions TEXT, -- JSON: the host's switches and banned addresses
    probe BLOB -- rewritten to see whether a full disk has room again
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    spelling TEXT NOT NULL UNIQUE,
    look TEXT NOT NULL UNIQUE,
    pin_hash TEXT,
    banned INTEGER NOT NULL DEFAULT 0,
    muted INTEGER NOT NULL DEFAULT 0,
    released INTEGER NOT NULL DEFAULT 0, -- the next to claim the name gets it
    parting TEXT -- JSON: how their last table ended, until they have seen it
) STRICT;

CREATE TABLE tokens (
    id INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    player_id INTEGER NOT NULL REFERENCES players,
    door BLOB -- the hash of the token and the password that it got past
) STRICT;
CREATE INDEX tokens_by_player ON tokens (player_id);

CREATE TABLE open_tables (
    id INTEGER PRIMARY KEY,
    checkpoint TEXT NOT NULL -- JSON: the table and its secret seed
) STRICT;

-- Every table that there has been, and where its events end.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    last_event INTEGER NOT NULL,
    last_step INTEGER
) STRICT;

-- In order of time and with no index, so that a commit of many tables' moves writes one page.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL,
    after INTEGER NOT NULL, -- the number of the event before the first of these
    events TEXT NOT NULL, -- a JSON array
    previous INTEGER -- the same table's step before this one
) STRICT;

-- A step every so often, from which to follow `previous`.
CREATE TABLE bookmarks (
    table_id INTEGER NOT NULL,
    last_event INTEGER NOT NULL,
    step INTEGER NOT NULL,
    PRIMARY KEY (table_id, last_event)
) STRICT, WITHOUT ROWID;

-- For people who read this file. The server does not use it.
CREATE VIEW events (table_id, number, event) AS
    SELECT table_id, after + 1 + key, events -> key FROM steps, json_each(events);

CREATE TABLE rounds (
    table_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    start TEXT NOT NULL, -- JSON: the table just before the round
    last_event INTEGER, -- NULL while it is under way
    UNIQUE (table_id, number)
) STRICT;

-- Each row carries the player's running tally in its contest, so that the standings over any
-- stretch of time are the difference of two rows, however many lie between them.
CREATE TABLE results (
    player_id INTEGER NOT NULL,
    number INTEGER NOT NULL, -- counted from 1 for each player
    at INTEGER NOT NULL, -- Unix time, which never goes back from one number to the next
    result TEXT NOT NULL, -- JSON
    contest TEXT, -- NULL for a rehearsal
    wins INTEGER NOT NULL,
    ties INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (player_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_time ON results (player_id, contest, at, number);

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    state TEXT NOT NULL -- JSON: the entrants, and each round's pairings
) STRICT;
