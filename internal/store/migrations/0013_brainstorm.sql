-- +goose Up
-- While it is set, the conversation's tasks start with no capability that changes anything.
ALTER TABLE conversations ADD COLUMN brainstorm INTEGER NOT NULL DEFAULT 0;
