-- +goose Up
-- What a task asks of its conversation is rare, and is found without going through the earlier tasks.
CREATE INDEX tasks_with_files ON tasks (conversation) WHERE started ->> 'files' IS NOT NULL;
CREATE INDEX suspect_runs ON tasks (conversation) WHERE started ->> '$.routine.suspect';
CREATE INDEX suspect_calls ON calls (task, suspect) WHERE suspect != '';

ALTER TABLE loaded_groups ADD COLUMN conversation TEXT NOT NULL DEFAULT '';
UPDATE loaded_groups SET conversation = (SELECT conversation FROM tasks WHERE id = task);
CREATE INDEX groups_by_conversation ON loaded_groups (conversation);
