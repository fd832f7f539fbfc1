-- A game's origin is now only what a solo player asked for, and is otherwise empty.
ALTER TABLE games ADD event INTEGER NOT NULL DEFAULT 0;  -- its party or challenge
ALTER TABLE games ADD day INTEGER NOT NULL DEFAULT 0;  -- of a daily
DROP INDEX games_by_owner;
UPDATE games SET day = CAST(origin AS INTEGER), origin = '' WHERE mode = 'daily';
UPDATE games SET event = CAST(origin AS INTEGER), origin = '' WHERE mode NOT IN ('solo', 'daily');
CREATE INDEX games_by_owner ON games (owner, mode, day);
CREATE INDEX games_by_event ON games (event) WHERE event;

ALTER TABLE challenges ADD story INTEGER NOT NULL DEFAULT 0;  -- its room is one that was written
UPDATE challenges SET story = origin LIKE '% %';

-- A board's kind is now the name of its mode. A damaged party counts as a co-op.
UPDATE boards SET kind = (
    SELECT CASE iif(json_valid(CAST(state AS TEXT)), json_extract(CAST(state AS TEXT), '$.mode'), '')
        WHEN 'race' THEN 'race' WHEN 'split' THEN 'split' ELSE 'coop' END
    FROM parties WHERE parties.id = boards.id)
WHERE id IN (SELECT id FROM parties);

-- Open parties wake at once, to begin their heartbeats.
ALTER TABLE parties RENAME due_at TO wakes_at;
UPDATE parties SET wakes_at = 0 WHERE wakes_at IS NOT NULL;

-- Each day's room is dealt once, so that a new release does not change it in mid-day.
CREATE TABLE dailies (
    id INTEGER PRIMARY KEY,  -- the day
    room TEXT NOT NULL REFERENCES rooms
);
CREATE INDEX dailies_by_room ON dailies (room);
INSERT INTO dailies SELECT day, room FROM (
    SELECT day, room, min(started_at) FROM games WHERE mode = 'daily' GROUP BY day);
