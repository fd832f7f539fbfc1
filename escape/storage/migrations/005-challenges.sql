CREATE TABLE challenges (
    id INTEGER PRIMARY KEY REFERENCES boards ON DELETE CASCADE,
    server INTEGER NOT NULL,
    creator INTEGER,
    room TEXT NOT NULL REFERENCES rooms,
    origin TEXT NOT NULL,
    created_at REAL NOT NULL,
    open INTEGER NOT NULL,
    wakes_at REAL,
    version INTEGER NOT NULL,
    state BLOB NOT NULL
);
CREATE INDEX challenges_by_server ON challenges (server, open);
CREATE INDEX challenges_by_creator ON challenges (creator);
CREATE INDEX challenges_by_room ON challenges (room);
CREATE INDEX challenges_by_age ON challenges (created_at);
CREATE INDEX waking_challenges ON challenges (wakes_at) WHERE wakes_at IS NOT NULL;

CREATE TABLE students (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- it is in buttons, so it is never used twice
    player INTEGER,  -- NULL once they have deleted their data
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    roster TEXT NOT NULL,
    team INTEGER,
    extra REAL NOT NULL,
    removed INTEGER NOT NULL,
    challenge INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    UNIQUE (challenge, player)
);
CREATE INDEX students_by_player ON students (player);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    challenge INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    game INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    team INTEGER NOT NULL,
    superseded INTEGER NOT NULL,
    version INTEGER NOT NULL,
    progress BLOB NOT NULL
);
CREATE INDEX attempts_by_team ON attempts (challenge, team);

CREATE TRIGGER challenge_takes_its_games BEFORE DELETE ON challenges BEGIN
    DELETE FROM games WHERE id IN (SELECT game FROM attempts WHERE challenge = old.id);
    DELETE FROM spent_tries WHERE event = 'challenge ' || old.id;
END;
CREATE TRIGGER challenge_takes_its_board AFTER DELETE ON challenges BEGIN
    DELETE FROM boards WHERE id = old.id;
END;

-- A challenge's games last as long as it does, so the sweep for old games need not see them.
DROP INDEX games_by_age;
CREATE INDEX games_by_age ON games (started_at) WHERE mode != 'challenge';
