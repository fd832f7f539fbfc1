-- Authors' pictures. Each is kept once, for as long as some room shows it.
CREATE TABLE pictures (
    id TEXT PRIMARY KEY,  -- a hash of the data
    size INTEGER NOT NULL,
    data BLOB NOT NULL
);
CREATE TABLE room_pictures (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    picture TEXT NOT NULL REFERENCES pictures,
    PRIMARY KEY (room, picture)
) WITHOUT ROWID;
CREATE INDEX rooms_by_picture ON room_pictures (picture);
CREATE TRIGGER room_takes_its_pictures AFTER DELETE ON room_pictures BEGIN
    DELETE FROM pictures WHERE id = old.picture
        AND NOT EXISTS (SELECT 1 FROM room_pictures WHERE picture = old.picture);
END;

ALTER TABLE uploads ADD picture_names TEXT NOT NULL DEFAULT '{}';  -- JSON: each id, by file name

-- Quiz files, kept briefly so that a preview can have them read another way.
CREATE TABLE quiz_files (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    author INTEGER NOT NULL,
    room_name TEXT NOT NULL,
    created_at REAL NOT NULL,
    version INTEGER NOT NULL,
    state BLOB NOT NULL
);
CREATE INDEX quiz_files_by_server ON quiz_files (server, room_name);
CREATE INDEX quiz_files_by_author ON quiz_files (author);
-- Apart, so that saving a choice does not write the file again.
CREATE TABLE quiz_file_data (
    id INTEGER PRIMARY KEY REFERENCES quiz_files ON DELETE CASCADE,
    data BLOB NOT NULL
);
CREATE TRIGGER room_takes_its_quiz_file AFTER DELETE ON uploads BEGIN
    DELETE FROM quiz_files WHERE server = old.server AND room_name = old.name;
END;
