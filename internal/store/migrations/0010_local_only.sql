-- +goose Up
-- The folder that never leaves this PC and that a conversation has read, if any. It is never cleared.
ALTER TABLE conversations ADD COLUMN local_only TEXT NOT NULL DEFAULT '';

-- What a task was given beside its workspace, for when a folder is marked later. It is NULL for an earlier release's.
ALTER TABLE tasks ADD COLUMN given TEXT;
