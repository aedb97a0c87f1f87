CREATE TABLE version (version integer NOT NULL);
INSERT INTO version VALUES (1);

-- A file's name need not be UTF-8, so what may hold one is bytes.
CREATE TABLE documents (
	id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	-- A digest of the collection, machine and path, which may be too long for an index.
	name       bytea NOT NULL UNIQUE,
	collection text NOT NULL,
	machine    text NOT NULL,
	path       bytea NOT NULL,
	source     bytea NOT NULL,
	stamp      bytea NOT NULL,
	digest     bytea NOT NULL,
	title      text NOT NULL,
	fault      text NOT NULL
);
CREATE INDEX documents_by_collection ON documents (collection, machine);

CREATE TABLE chunks (
	id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	document bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
	kind     integer NOT NULL,
	page     integer NOT NULL,
	context  text NOT NULL,
	text     text NOT NULL,
	detail   text NOT NULL
);
CREATE INDEX chunks_by_document ON chunks (document, kind);

-- The two tables that are searched repeat the scope, so that a search needs no join.
CREATE TABLE words (
	chunk      bigint PRIMARY KEY REFERENCES chunks ON DELETE CASCADE,
	collection text NOT NULL,
	kind       integer NOT NULL,
	-- How many terms the chunk has, with repeats.
	length     integer NOT NULL,
	-- A term has as many positions as it has occurrences.
	terms      tsvector NOT NULL
);
CREATE INDEX words_by_term ON words USING gin (terms) WITH (gin_pending_list_limit = 512);
CREATE INDEX words_by_scope ON words (kind, collection, length);

-- Each model and length of vector gets an HNSW index over its own rows, when it is first used.
CREATE TABLE vectors (
	chunk      bigint PRIMARY KEY REFERENCES chunks ON DELETE CASCADE,
	collection text NOT NULL,
	kind       integer NOT NULL,
	-- A digest of the encoder's ID.
	model      bigint NOT NULL,
	dimensions integer NOT NULL,
	embedding  vector NOT NULL
);
CREATE INDEX vectors_by_scope ON vectors (kind, collection);
