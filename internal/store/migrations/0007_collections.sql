-- +goose Up
CREATE TABLE collections (
    name    TEXT PRIMARY KEY,
    extras  TEXT NOT NULL DEFAULT '{}',
    paused  INTEGER NOT NULL DEFAULT 0,
    rescans INTEGER NOT NULL DEFAULT 0,  -- how often the user has asked for one since the last was done
    report  TEXT NOT NULL DEFAULT '{}'   -- how far the indexer has come, for every process to show
) STRICT;

CREATE TABLE collection_sources (
    n          INTEGER PRIMARY KEY AUTOINCREMENT,
    collection TEXT NOT NULL REFERENCES collections (name) ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    address    TEXT NOT NULL,
    title      TEXT NOT NULL,
    proposed   INTEGER NOT NULL,
    granted_by TEXT NOT NULL,              -- the granted folder without which it lapses, if one ever held it
    volume     TEXT NOT NULL DEFAULT '',   -- the drive on which it was last seen
    due        INTEGER NOT NULL,           -- a web page that is to be fetched
    problem    TEXT NOT NULL DEFAULT '',
    UNIQUE (address, collection)
) STRICT;

-- A text, or a web page as it was last fetched.
CREATE TABLE source_contents (
    source  INTEGER PRIMARY KEY REFERENCES collection_sources (n) ON DELETE CASCADE,
    digest  TEXT NOT NULL,
    name    TEXT NOT NULL, -- whose extension says how it is read
    content BLOB NOT NULL
) STRICT;
