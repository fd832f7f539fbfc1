-- Running totals, so that no press adds up a history.

-- Each player's scores in a server over a day, a week or all time.
CREATE TABLE standings (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    days INTEGER NOT NULL,  -- 1, 7, or 0 for all time
    since INTEGER NOT NULL,  -- the period's first day
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    named_on INTEGER NOT NULL,  -- the day of their latest score, whose name is the one shown
    stars INTEGER NOT NULL,
    PRIMARY KEY (server, days, since, player)
) WITHOUT ROWID;

CREATE VIEW scores_in_periods AS
SELECT server, days, CASE days WHEN 1 THEN day WHEN 7 THEN day - (day + 3) % 7 ELSE 0 END AS since,
    player, name, day, daily + best AS stars
FROM scores CROSS JOIN (SELECT column1 AS days FROM (VALUES (0), (1), (7)));

-- With max(day) in the query, SQLite takes `name` from each player's latest row.
INSERT INTO standings SELECT server, days, since, player, name, max(day), sum(stars)
FROM scores_in_periods
WHERE days = 0 OR since >= (SELECT min(max(day), strftime('%s') / 86400) - 14 FROM scores)
GROUP BY server, days, since, player;

CREATE INDEX standings_in_order ON standings (server, days, since, stars DESC, name COLLATE NOCASE);
CREATE INDEX standings_by_player ON standings (player);
CREATE INDEX standings_by_age ON standings (since) WHERE days;

-- Scores are deleted only by player or by server, and these rows go with them.
CREATE TRIGGER score_joins_its_standings AFTER INSERT ON scores BEGIN
    INSERT INTO standings SELECT * FROM scores_in_periods
    WHERE server = new.server AND day = new.day AND player = new.player
    ON CONFLICT DO UPDATE SET stars = stars + excluded.stars,
        name = iif(new.day >= named_on, new.name, name), named_on = max(named_on, new.day);
END;
CREATE TRIGGER score_moves_its_standings AFTER UPDATE ON scores BEGIN
    INSERT INTO standings SELECT * FROM scores_in_periods
    WHERE server = new.server AND day = new.day AND player = new.player
    ON CONFLICT DO UPDATE SET stars = stars + excluded.stars - old.daily - old.best,
        name = iif(new.day >= named_on, new.name, name);
END;

CREATE TABLE result_totals (
    player INTEGER PRIMARY KEY,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    stars INTEGER NOT NULL,
    possible INTEGER NOT NULL
);
INSERT INTO result_totals
SELECT player, count(*), sum(won), sum(stars), sum(possible) FROM results GROUP BY player;

-- A result is added or taken back, and never changed.
CREATE TRIGGER result_joins_its_totals AFTER INSERT ON results BEGIN
    INSERT INTO result_totals VALUES (new.player, 1, new.won, new.stars, new.possible)
    ON CONFLICT DO UPDATE SET games = games + 1, wins = wins + new.won,
        stars = stars + new.stars, possible = possible + new.possible;
END;
CREATE TRIGGER result_leaves_its_totals AFTER DELETE ON results BEGIN
    UPDATE result_totals SET games = games - 1, wins = wins - old.won,
        stars = stars - old.stars, possible = possible - old.possible
    WHERE player = old.player;
    DELETE FROM result_totals WHERE player = old.player AND games = 0;
END;

CREATE INDEX daily_results ON results (player, day, won, stars, mode) WHERE mode = 'daily';

-- What each challenge's games take up. It is measured in the background, not by each move.
CREATE TABLE challenge_sizes (
    id INTEGER PRIMARY KEY REFERENCES challenges ON DELETE CASCADE,
    bytes INTEGER NOT NULL,
    measured_at REAL NOT NULL,
    settled INTEGER NOT NULL  -- nobody could play it by then
);
