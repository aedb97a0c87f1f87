-- Times are Unix milliseconds. Rows are in the order of their n.

-- +goose Up
CREATE TABLE conversations (
    id      TEXT PRIMARY KEY,
    title   TEXT NOT NULL,
    updated INTEGER NOT NULL
) STRICT;

-- The groups of capabilities that a conversation has loaded.
CREATE TABLE loaded_groups (
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    name         TEXT NOT NULL,
    PRIMARY KEY (conversation, name)
) STRICT;

-- What the model sees.
CREATE TABLE messages (
    n            INTEGER PRIMARY KEY,
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    message      TEXT NOT NULL
) STRICT;
CREATE INDEX messages_by_conversation ON messages (conversation);

CREATE TABLE tasks (
    n            INTEGER PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE,
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    job          TEXT NOT NULL, -- the id of the first task in a chain of resumed ones
    owner        TEXT NOT NULL, -- names the lock file of the process that runs it
    state        TEXT NOT NULL,
    started      TEXT NOT NULL, -- its task_started event
    at           INTEGER NOT NULL,
    usage        TEXT NOT NULL DEFAULT '{}',
    undone       INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX tasks_by_conversation ON tasks (conversation);
CREATE INDEX tasks_by_job ON tasks (job);
CREATE UNIQUE INDEX one_live_task ON tasks (conversation)
    WHERE state NOT IN ('completed', 'failed', 'cancelled');

-- What the user sees.
CREATE TABLE events (
    n            INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    seq          INTEGER NOT NULL,
    event        TEXT NOT NULL,
    UNIQUE (conversation, seq)
) STRICT;

CREATE TABLE calls (
    n           INTEGER PRIMARY KEY,
    id          TEXT NOT NULL UNIQUE,
    task        TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    name        TEXT NOT NULL,
    fingerprint TEXT NOT NULL DEFAULT '',
    attempted   INTEGER NOT NULL DEFAULT 0,
    outcome     TEXT NOT NULL DEFAULT '',
    approval    TEXT NOT NULL DEFAULT '',
    suspect     TEXT NOT NULL DEFAULT '', -- the source of a result that looked like a planted instruction
    effects     TEXT NOT NULL DEFAULT 'null',
    reading     TEXT NOT NULL DEFAULT 'null',
    result      TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX calls_by_task ON calls (task, fingerprint);

CREATE TABLE approvals (
    id       TEXT PRIMARY KEY, -- that of its card
    task     TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    decision TEXT NOT NULL,
    decider  TEXT NOT NULL,
    expires  INTEGER NOT NULL,
    hash     TEXT NOT NULL,
    calls    TEXT NOT NULL,
    effects  TEXT NOT NULL
) STRICT;
CREATE INDEX approvals_by_task ON approvals (task);

-- The journal. A set that was rolled back is removed from it.
CREATE TABLE change_sets (
    n        INTEGER PRIMARY KEY,
    id       TEXT NOT NULL UNIQUE,
    task     TEXT NOT NULL,
    purpose  TEXT NOT NULL,
    approval TEXT NOT NULL,
    at       INTEGER NOT NULL,
    steps    TEXT NOT NULL,
    kept     TEXT NOT NULL, -- the earlier steps that an undo or a redo left standing
    folders  TEXT NOT NULL
) STRICT;
CREATE INDEX change_sets_by_task ON change_sets (task);

CREATE TABLE unfinished_sets (
    id     TEXT PRIMARY KEY REFERENCES change_sets (id) ON DELETE CASCADE,
    wave   INTEGER NOT NULL, -- earlier waves are applied, and later ones untouched
    drives TEXT NOT NULL -- which must be connected to roll it back
) STRICT;

-- What finished sets have put in the vault.
CREATE TABLE vault (
    n      INTEGER PRIMARY KEY,
    slot   TEXT NOT NULL UNIQUE, -- its path below the vault's folder
    task   TEXT NOT NULL,
    path   TEXT NOT NULL,
    folder INTEGER NOT NULL,
    size   INTEGER NOT NULL,
    files  INTEGER NOT NULL,
    reason TEXT NOT NULL,
    at     INTEGER NOT NULL,
    doomed INTEGER NOT NULL DEFAULT 0 -- it is being destroyed, and may not be whole
) STRICT;
CREATE INDEX vault_by_task ON vault (doomed, task, at, size, reason);

-- Kept beside the vault's list, so that lost settings cannot shrink it. Without a row, the defaults hold.
CREATE TABLE vault_caps (
    one   INTEGER PRIMARY KEY CHECK (one = 1),
    age   INTEGER NOT NULL, -- in milliseconds
    bytes INTEGER NOT NULL
) STRICT;

CREATE TABLE reminders (
    n            INTEGER PRIMARY KEY,
    task         TEXT NOT NULL,
    conversation TEXT NOT NULL,
    reminder     TEXT NOT NULL,
    due          INTEGER, -- NULL once it has fired for the last time
    cancelled    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (task, reminder)
) STRICT;
CREATE INDEX reminders_by_due ON reminders (due) WHERE due IS NOT NULL AND NOT cancelled;

-- Reminders that fired, until the user dismisses them.
CREATE TABLE alarms (
    n        INTEGER PRIMARY KEY,
    id       TEXT NOT NULL UNIQUE,
    reminder INTEGER NOT NULL UNIQUE REFERENCES reminders ON DELETE CASCADE,
    alarm    TEXT NOT NULL
) STRICT;
