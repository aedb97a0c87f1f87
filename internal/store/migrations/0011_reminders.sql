-- +goose Up
-- A reminder that the user added by hand has '' for its task and its conversation. Times are Unix milliseconds.

-- What its task set, once "reminder" has been changed.
ALTER TABLE reminders ADD COLUMN original TEXT;
-- When it was itself cancelled. "cancelled" is for the undo of its task.
ALTER TABLE reminders ADD COLUMN dropped INTEGER;
-- When a snooze ends.
ALTER TABLE reminders ADD COLUMN snoozed INTEGER;
-- Whatever the clock does, no time fires that is listed in "fired", or is not after "since".
ALTER TABLE reminders ADD COLUMN fired TEXT NOT NULL DEFAULT '[]';
ALTER TABLE reminders ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
-- The conversations that have changed it.
ALTER TABLE reminders ADD COLUMN editors TEXT NOT NULL DEFAULT '[]';
-- Whether its words come from nothing but what the user typed.
ALTER TABLE reminders ADD COLUMN typed INTEGER NOT NULL DEFAULT 0;
-- Whether a conversation that wrote it has been deleted, and had to stay on this PC.
ALTER TABLE reminders ADD COLUMN sealed INTEGER NOT NULL DEFAULT 0;

UPDATE reminders SET since = due - 1 WHERE due IS NOT NULL;
UPDATE reminders SET fired = json_array(CAST(round(1000 * unixepoch(reminder ->> 'at', 'subsec')) AS INTEGER))
WHERE due IS NULL AND unixepoch(reminder ->> 'at') IS NOT NULL;

-- 0 until its notification has been shown, or has failed.
ALTER TABLE alarms ADD COLUMN announced INTEGER NOT NULL DEFAULT 1;
