-- +goose Up
-- Where a call's result was from, if that is outside the host. It is null until the call ends, and in earlier releases' calls.
ALTER TABLE calls ADD COLUMN source TEXT;

-- What tasks did to the shelves, for undo.
CREATE TABLE entries (
    n      INTEGER PRIMARY KEY,
    task   TEXT NOT NULL,
    entry  TEXT NOT NULL,
    thing  TEXT NOT NULL AS (json_array(entry ->> 'shelf', coalesce(entry ->> 'section', ''), entry ->> 'id')),
    undone INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX entries_by_task ON entries (task);
CREATE INDEX entries_by_thing ON entries (thing);

-- What Steward knows of the user. The rows with one id are the versions of a fact, and the last is the one that holds.
CREATE TABLE facts (
    n            INTEGER PRIMARY KEY,
    id           TEXT NOT NULL,
    text         TEXT NOT NULL,
    origin       TEXT NOT NULL,
    quote        TEXT NOT NULL,
    conversation TEXT NOT NULL,
    at           INTEGER NOT NULL,
    forgotten    INTEGER NOT NULL DEFAULT 0 -- by a task, whose undo brings it back
) STRICT;
CREATE INDEX facts_by_id ON facts (id);
