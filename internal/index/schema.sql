-- A change to this file, or to how terms are cut, makes every index rebuild itself: see edition.

-- A shelf is the chunks of one kind in one collection, which is the least that a search covers.
CREATE TABLE shelves (
    id         INTEGER PRIMARY KEY,
    collection TEXT NOT NULL,
    kind       INTEGER NOT NULL,
    chunks     INTEGER NOT NULL DEFAULT 0,
    terms      INTEGER NOT NULL DEFAULT 0,
    UNIQUE (collection, kind)
) STRICT;

CREATE TABLE documents (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    collection TEXT NOT NULL,
    machine    TEXT NOT NULL,
    path       TEXT NOT NULL,
    source     TEXT NOT NULL,
    title      TEXT NOT NULL,
    stamp      TEXT NOT NULL,
    digest     TEXT NOT NULL,
    fault      TEXT NOT NULL,
    UNIQUE (collection, path, machine)
) STRICT;

-- The text and the vector stand apart, so that counting chunks reads neither.
CREATE TABLE chunks (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES documents,
    kind     INTEGER NOT NULL,
    shelf    INTEGER NOT NULL,
    position INTEGER NOT NULL,
    page     INTEGER NOT NULL,
    model    INTEGER NOT NULL DEFAULT 0 -- of its vector
) STRICT;
CREATE INDEX chunks_of_document ON chunks (document, kind, model);
CREATE INDEX chunks_of_shelf ON chunks (shelf, model);

CREATE TABLE texts (
    chunk   INTEGER PRIMARY KEY REFERENCES chunks ON DELETE CASCADE,
    context TEXT NOT NULL,
    text    TEXT NOT NULL,
    detail  TEXT NOT NULL
) STRICT;

-- A row's number is a rowKey.
CREATE VIRTUAL TABLE words USING fts5 (terms, content = '', columnsize = 0, tokenize = 'ascii');
CREATE VIRTUAL TABLE occurrences USING fts5vocab (words, instance);
INSERT INTO words (words, rank) VALUES ('secure-delete', 1);

CREATE TABLE models (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL UNIQUE,
    dimensions INTEGER NOT NULL,
    dropped    INTEGER NOT NULL DEFAULT 0 -- how many of its sketches have ever gone
) STRICT;

CREATE TABLE vectors (
    chunk  INTEGER PRIMARY KEY REFERENCES chunks ON DELETE CASCADE,
    vector BLOB NOT NULL
) STRICT;

-- Sketches are never changed, and are numbered as they are made, so a process reads only the new ones.
CREATE TABLE sketches (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    chunk  INTEGER NOT NULL UNIQUE REFERENCES chunks ON DELETE CASCADE,
    shelf  INTEGER NOT NULL,
    model  INTEGER NOT NULL,
    sketch BLOB NOT NULL
) STRICT;

CREATE TRIGGER count_dropped AFTER DELETE ON sketches BEGIN
    UPDATE models SET dropped = dropped + 1 WHERE id = old.model;
END;
