CREATE TABLE uploads (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    author INTEGER NOT NULL,
    published INTEGER NOT NULL,
    room TEXT NOT NULL REFERENCES rooms,
    source TEXT NOT NULL,  -- last, so that listing rooms does not read through it
    UNIQUE (server, name)
);
CREATE INDEX uploads_by_author ON uploads (author);
CREATE INDEX uploads_by_room ON uploads (room);
