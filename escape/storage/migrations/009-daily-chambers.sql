-- The first day whose daily is a chamber. After an upgrade it is NULL until the bot starts, which
-- makes it the next day, so that nobody's day changes under them.
CREATE TABLE daily_chambers (from_day INTEGER);
INSERT INTO daily_chambers
VALUES (iif(EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM results), NULL, 0));
