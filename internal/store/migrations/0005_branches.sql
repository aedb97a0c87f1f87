-- +goose Up
ALTER TABLE conversations ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN unseen INTEGER NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0; -- it only holds bare tasks, for undo

-- A conversation's tasks form a tree. Those that are not aside are one branch of it, from a root down.
ALTER TABLE tasks ADD COLUMN parent TEXT NOT NULL DEFAULT '';
ALTER TABLE tasks ADD COLUMN aside INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tasks ADD COLUMN checkpoint TEXT NOT NULL DEFAULT ''; -- the name of the point after it
ALTER TABLE tasks ADD COLUMN leftovers TEXT NOT NULL DEFAULT ''; -- what its model knows of other branches' changes
UPDATE tasks SET parent = coalesce(
    (SELECT id FROM tasks p WHERE p.conversation = tasks.conversation AND p.n < tasks.n ORDER BY n DESC LIMIT 1), '');
CREATE INDEX tasks_by_branch ON tasks (conversation, aside, n, id);
CREATE INDEX tasks_by_parent ON tasks (conversation, parent);
CREATE INDEX checkpoints ON tasks (conversation) WHERE checkpoint != '';

ALTER TABLE events ADD COLUMN task TEXT NOT NULL DEFAULT '';
ALTER TABLE events ADD COLUMN type TEXT NOT NULL DEFAULT '';
UPDATE events SET task = event ->> 'task', type = event ->> 'type';
CREATE INDEX events_by_task ON events (task, type);

-- A stored task's messages begin with the one that holds its request, if it got as far as planning.
ALTER TABLE messages ADD COLUMN task TEXT NOT NULL DEFAULT '';
CREATE TABLE beginnings AS
WITH RECURSIVE walk (conversation, task, place, message) AS (
    SELECT id, '', 0, 0 FROM conversations
    UNION ALL
    SELECT t.conversation, t.id, t.n, coalesce((
        SELECT m.n FROM messages m
        WHERE m.conversation = t.conversation AND m.n > walk.message AND m.message ->> 'role' = 'user'
        AND EXISTS (SELECT 1 FROM events WHERE task = t.id AND type = 'state_changed')
        AND iif(t.started ->> 'resumes' IS NULL,
            instr(m.message ->> 'text', t.started ->> 'request') = 1,
            instr(m.message ->> 'text', 'The user resumed the task.'))
        ORDER BY m.n LIMIT 1), walk.message)
    FROM walk JOIN tasks t ON t.conversation = walk.conversation AND t.parent = walk.task
)
SELECT conversation, iif(message = min(message) OVER (PARTITION BY conversation), 0, message) AS message, place, task
FROM walk WHERE task != '';
CREATE INDEX beginnings_in_order ON beginnings (conversation, message DESC, place);
UPDATE messages SET task = coalesce((SELECT task FROM beginnings b
    WHERE b.conversation = messages.conversation AND b.message <= messages.n ORDER BY b.message DESC, place LIMIT 1), '');
CREATE INDEX messages_by_task ON messages (task);

-- Snapshots and loaded groups now belong to a task, and so to the branches that it is in.
ALTER TABLE snapshots RENAME TO old_snapshots;
CREATE TABLE snapshots (
    task     TEXT PRIMARY KEY REFERENCES tasks (id) ON DELETE CASCADE,
    through  INTEGER NOT NULL,
    snapshot TEXT NOT NULL
) STRICT;
INSERT INTO snapshots SELECT b.task, s.through, s.snapshot FROM old_snapshots s JOIN beginnings b ON b.rowid = (
    SELECT rowid FROM beginnings WHERE conversation = s.conversation AND message <= s.through ORDER BY message DESC, place LIMIT 1);

ALTER TABLE loaded_groups RENAME TO old_groups;
CREATE TABLE loaded_groups (
    task TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (task, name)
) STRICT;
INSERT INTO loaded_groups SELECT t.id, g.name FROM old_groups g
    JOIN tasks t ON t.conversation = g.conversation AND t.parent = '' ORDER BY g.rowid;

DROP TABLE old_groups;
DROP TABLE old_snapshots;
DROP TABLE beginnings;

-- The words of requests and answers, by the n of their event. Each search first adds the new ones.
CREATE VIRTUAL TABLE words USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'ascii');
