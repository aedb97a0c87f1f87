-- +goose Up
-- What a call's result means for later sends. It is null until the call ends, and in earlier releases' calls.
ALTER TABLE calls ADD COLUMN provenance TEXT;

-- The names of the user's files that a task's prompt drew on, as a JSON array.
ALTER TABLE tasks ADD COLUMN briefed TEXT NOT NULL DEFAULT '[]';
