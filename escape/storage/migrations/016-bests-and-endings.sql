-- A player's best escapes from doors and from chambers, at each difficulty.
CREATE TABLE bests (
    player INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- 'doors' or 'chambers'
    difficulty TEXT NOT NULL,
    stars INTEGER NOT NULL,
    possible INTEGER NOT NULL,
    seconds REAL,  -- the quickest, which may be another game's; NULL if it is not known
    stars_game INTEGER,  -- the game that beat the one before, so that its last screen can say so
    seconds_game INTEGER,
    PRIMARY KEY (player, kind, difficulty)
) WITHOUT ROWID;

-- A story under its name, whichever version has that name now. With neither column set, it has
-- been deleted, and its records are waiting to go a slice at a time.
CREATE TABLE stories (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- these are in buttons, so none is used twice
    shipped TEXT UNIQUE,
    upload INTEGER UNIQUE REFERENCES uploads ON DELETE SET NULL
);

CREATE TABLE story_records (
    player INTEGER NOT NULL,
    story INTEGER NOT NULL REFERENCES stories,
    ended_at REAL NOT NULL,  -- of their latest game
    endings TEXT NOT NULL,  -- JSON: the game that first found each ending, by its scene
    stars INTEGER NOT NULL,  -- of their best escape
    possible INTEGER NOT NULL,  -- 0 if there has been none with stars
    items INTEGER NOT NULL,  -- the doors, locks and questions that the story had then
    stars_game INTEGER,
    PRIMARY KEY (player, story)
) WITHOUT ROWID;
CREATE INDEX story_records_by_story ON story_records (story);
CREATE INDEX story_records_in_order ON story_records (player, ended_at);

-- Earlier results whose games are still kept. The bot reads each for its bests and its ending, and
-- takes out any stars that a loop gave twice.
CREATE TABLE old_results (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    game INTEGER NOT NULL,
    UNIQUE (player, game)
);
INSERT INTO old_results (player, game)
SELECT player, game FROM results JOIN games ON games.id = game
ORDER BY games.mode = 'challenge', ended_at;

-- Of the games that are gone, only a daily says what it was. Its time is lost.
INSERT INTO bests
SELECT player, iif(day >= (SELECT from_day FROM daily_chambers), 'chambers', 'doors') AS kind,
    'normal', max(stars), possible, NULL, NULL, NULL
FROM results WHERE mode IN ('daily', 'late daily') AND won GROUP BY player, kind;
