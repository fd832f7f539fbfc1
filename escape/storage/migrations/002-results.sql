-- Days are counted from 1970-01-01, in UTC.

CREATE TABLE results (
    player INTEGER NOT NULL,
    game INTEGER NOT NULL,  -- no reference: a result outlives its game
    mode TEXT NOT NULL,
    day INTEGER NOT NULL,
    won INTEGER NOT NULL,
    stars INTEGER NOT NULL,
    possible INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

CREATE TABLE door_totals (
    player INTEGER NOT NULL,
    kind TEXT NOT NULL,
    doors INTEGER NOT NULL,
    stars INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) WITHOUT ROWID;

-- One row a day for each player in each server, however many games they play.
CREATE TABLE scores (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day INTEGER NOT NULL,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    daily INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (server, day, player)
) WITHOUT ROWID;
CREATE INDEX scores_by_player ON scores (player);

-- All that remains of a try whose player deleted their data, until its event closes.
CREATE TABLE spent_tries (
    event TEXT NOT NULL,
    tag BLOB NOT NULL,
    closes_at REAL,  -- NULL while the closing time is not known
    PRIMARY KEY (event, tag)
) WITHOUT ROWID;

CREATE TABLE hash_key (key BLOB NOT NULL);
INSERT INTO hash_key VALUES (randomblob(32));
