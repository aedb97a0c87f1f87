-- +goose Up
CREATE TABLE routines (
    n        INTEGER PRIMARY KEY,
    id       TEXT NOT NULL UNIQUE,
    routine  TEXT NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0, -- of its latest runs, in a row
    removed  INTEGER NOT NULL DEFAULT 0  -- by a task or its undo, which can be taken back
) STRICT;

-- What a routine's trigger has seen so far.
CREATE TABLE trigger_states (
    routine TEXT PRIMARY KEY REFERENCES routines (id) ON DELETE CASCADE,
    state   TEXT NOT NULL
) STRICT;

-- The routine that a task is a run of, and the one whose run began a conversation. It may have been deleted since.
ALTER TABLE tasks ADD COLUMN routine TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN routine TEXT NOT NULL DEFAULT '';
CREATE INDEX tasks_by_routine ON tasks (routine);
