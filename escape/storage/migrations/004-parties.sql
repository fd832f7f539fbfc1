-- The public message of a party or a challenge, whose id it shares.
CREATE TABLE boards (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER,
    stale INTEGER NOT NULL  -- until the message is known to show the latest state
);
CREATE INDEX boards_by_server ON boards (server);
CREATE INDEX stale_boards ON boards (id) WHERE stale;

CREATE TABLE parties (
    id INTEGER PRIMARY KEY REFERENCES boards ON DELETE CASCADE,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    room TEXT REFERENCES rooms,
    touched_at REAL NOT NULL,
    due_at REAL,  -- NULL once it is over
    version INTEGER NOT NULL,
    state BLOB NOT NULL
);
CREATE INDEX parties_by_room ON parties (room);
CREATE INDEX parties_by_age ON parties (touched_at);
CREATE INDEX open_parties ON parties (due_at) WHERE due_at IS NOT NULL;
CREATE TRIGGER party_takes_its_board AFTER DELETE ON parties BEGIN
    DELETE FROM boards WHERE id = old.id;
END;

-- Everyone whom a party's state names, so that their data can be found.
CREATE TABLE party_members (
    player INTEGER NOT NULL,
    party INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    PRIMARY KEY (player, party)
) WITHOUT ROWID;
CREATE INDEX members_by_party ON party_members (party);
