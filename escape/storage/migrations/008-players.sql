-- What is remembered of a player between games.
CREATE TABLE players (
    player INTEGER PRIMARY KEY,
    words_only INTEGER NOT NULL DEFAULT 0,
    last_riddles TEXT NOT NULL DEFAULT ''  -- of their latest chambers, with spaces between
);
CREATE INDEX players_without_pictures ON players (player) WHERE words_only;
