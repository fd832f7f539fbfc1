-- Where a student stands with one lesson's missed questions. Both lists are JSON, of items' keys.
CREATE TABLE practice_lessons (
    player INTEGER NOT NULL,
    challenge INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    cleared TEXT NOT NULL DEFAULT '[]',
    owed TEXT,  -- missed and not cleared; NULL until it is worked out from the marks
    PRIMARY KEY (player, challenge)
) WITHOUT ROWID;
CREATE INDEX practice_by_challenge ON practice_lessons (challenge);

-- A ruling or a reopening may change what was missed.
CREATE TRIGGER challenge_unsettles_its_practice AFTER UPDATE ON challenges WHEN NOT old.open BEGIN
    UPDATE practice_lessons SET owed = NULL WHERE challenge = old.id AND owed IS NOT NULL;
END;

-- The lesson of each round. It is not the game's event, whose games are all attempts.
CREATE TABLE practice_rounds (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    player INTEGER NOT NULL,
    challenge INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE
);
CREATE INDEX rounds_by_lesson ON practice_rounds (challenge, player);
