-- A game's earlier questions, so that a move writes only the latest few.
CREATE TABLE game_pages (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    page INTEGER NOT NULL,
    asked BLOB NOT NULL,  -- in the game's own version
    PRIMARY KEY (game, page)
);

-- An attempt's marks, one to a row. Its progress now holds only their totals.
CREATE TABLE marks (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    item TEXT NOT NULL,
    mark BLOB NOT NULL,  -- in the version of the attempt's progress
    PRIMARY KEY (game, item)
) WITHOUT ROWID;
-- Totals need the room and the rulings, so the bot works them out for the attempts that lack them.
ALTER TABLE attempts ADD totalled INTEGER NOT NULL DEFAULT 0;
CREATE INDEX attempts_to_total ON attempts (challenge) WHERE NOT totalled;

-- Big jobs are done in slices, and these say what is left of them.
ALTER TABLE challenges ADD closing INTEGER NOT NULL DEFAULT 0;  -- it has games still to stop
CREATE INDEX closing_challenges ON challenges (id) WHERE closing;
CREATE TABLE doomed_games (id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE);
DROP TRIGGER challenge_takes_its_games;
CREATE TRIGGER challenge_takes_its_games BEFORE DELETE ON challenges BEGIN
    INSERT OR IGNORE INTO doomed_games SELECT game FROM attempts WHERE challenge = old.id;
    DELETE FROM spent_tries WHERE event = 'challenge ' || old.id;
END;
