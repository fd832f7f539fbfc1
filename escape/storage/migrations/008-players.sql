-- What is remembered of a player between games.
CREATE TABLE players (
    player INTEGER PRIMARY KEY,
    words_only INTEGER NOT NULL DEFAULT 0,
    lately_met TEXT NOT NULL DEFAULT ''  -- a line of names for each of their latest games of chambers
);
CREATE INDEX players_without_pictures ON players (player) WHERE words_only;
