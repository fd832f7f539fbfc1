-- Times are Unix seconds. Users and servers are Discord's ids.

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    left_at REAL  -- when the bot was removed; deleting the row deletes the server's data
);

CREATE TABLE rooms (
    id TEXT PRIMARY KEY,  -- a hash of the content
    version INTEGER NOT NULL,
    content BLOB NOT NULL
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    mode TEXT NOT NULL,
    origin TEXT NOT NULL,
    owner INTEGER,
    server INTEGER REFERENCES servers ON DELETE CASCADE,
    room TEXT NOT NULL REFERENCES rooms,
    started_at REAL NOT NULL,
    touched_at REAL NOT NULL,  -- not indexed, because every move writes it
    ended_at REAL,
    turn INTEGER NOT NULL,
    nonce INTEGER NOT NULL,
    version INTEGER NOT NULL,
    state BLOB NOT NULL
);
CREATE UNIQUE INDEX one_solo_game ON games (owner) WHERE mode = 'solo' AND ended_at IS NULL;
CREATE INDEX games_by_owner ON games (owner, mode, origin);
CREATE INDEX games_by_server ON games (server);
CREATE INDEX games_by_room ON games (room);
CREATE INDEX games_by_age ON games (started_at);

CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    player INTEGER,
    at REAL NOT NULL,
    scene TEXT NOT NULL,
    action TEXT NOT NULL,
    value TEXT NOT NULL,
    slip INTEGER NOT NULL,
    PRIMARY KEY (game, turn)
) WITHOUT ROWID;
