-- A server can have the commands and no bot member. Missing from the bot's list, it has not left.
ALTER TABLE servers ADD COLUMN commands_only INTEGER NOT NULL DEFAULT 0;

-- Until now such a server was marked as left, within five minutes of each use. The mark is lifted
-- wherever the server has been used since. A card in a channel proves that there was a member;
-- without one, the mark stays only if it did not follow a use and no teacher's work is at stake.
UPDATE servers SET commands_only = 1, left_at = NULL
WHERE EXISTS (SELECT 1 FROM games WHERE server = servers.id AND touched_at > left_at AND ended_at IS NULL)
    OR (
        NOT EXISTS (
            SELECT 1 FROM challenges JOIN boards USING (id)
            WHERE challenges.server = servers.id AND message IS NOT NULL
        )
        AND (
            left_at IS NULL
            OR id IN (SELECT server FROM uploads UNION SELECT server FROM challenges)
            OR EXISTS (SELECT 1 FROM games WHERE server = servers.id AND touched_at > left_at - 600)
            OR EXISTS (SELECT 1 FROM parties WHERE server = servers.id AND touched_at > left_at - 600)
        )
    );

-- The commands that Discord last accepted.
CREATE TABLE synced_commands (
    digest TEXT NOT NULL,
    ids TEXT NOT NULL  -- JSON: each command's id, by its name
);
