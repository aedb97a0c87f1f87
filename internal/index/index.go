// Package index keeps chunks of text, and finds them by their words and by their meaning.
//
// It knows nothing of files or grants, and all that it holds can be made again. A [Store] is an
// SQLite file or a PostgreSQL database, and a [Searcher] ranks what either finds.
package index

import "context"

// A Document is a file, a page or a note, as the index last saw it.
// Its collection, machine and path together name it.
type Document struct {
	// ID is set by the store.
	ID         int64
	Collection string
	// Machine is the installation that indexed it. No other changes or removes it.
	Machine string
	// Path is a file's absolute path, or an address.
	Path string
	// Source is the collection's source that it came through, such as the folder.
	Source string
	Title  string
	// Stamp changes when the document may have, and Digest when its content has.
	Stamp, Digest string
	// Fault says why it could not be read, or not wholly.
	Fault string
	// Passages counts its chunks of that kind, and Embedded those of them with a vector. The store sets both.
	Passages, Embedded int
}

// A Kind says where a chunk's text is from.
type Kind int

// The kinds. Only a passage is the document's own text, and can be cited: a model wrote the others.
const (
	Passage Kind = iota
	Summary
	Relation
)

// A Chunk is the unit that is searched.
type Chunk struct {
	// ID and Document are set by the store. No ID is given twice.
	ID, Document int64
	Kind         Kind
	// Page counts from 1.
	Page int
	// Context is the title and the headings above Text. It is searched and embedded with it.
	Context string
	// A chunk with no Text only carries its Detail. It is never embedded or found.
	Text string
	// Detail is kept for whoever made the chunk, and is not searched.
	Detail string
}

// Content returns the text that the models read.
func (c Chunk) Content() string {
	if c.Context == "" {
		return c.Text
	}
	return c.Context + "\n" + c.Text
}

// A Scope narrows a search to one kind of chunk and, if it names any, to some collections.
type Scope struct {
	Collections []string
	Kind        Kind
}

// A Match is a chunk's place in one ranking. Higher scores are better.
type Match struct {
	Chunk int64
	Score float64
}

// A Hit is a chunk with its document.
type Hit struct {
	Chunk
	From Document
	// The rest is set by a [Searcher]. Score, from 0 to 1, orders the hits of one search.
	Score float64
	// Also are the other documents that say nearly the same.
	Also []Document
	Evidence
}

// Evidence says how good a hit is in itself. Its score does not: the best of bad hits scores well.
type Evidence struct {
	// Overlap is the share of the question's terms that the chunk holds.
	Overlap float64
	// Cosine is that of its vector with the question's, and Answers the reranker's score. Each is 0 if unknown.
	Cosine, Answers float64
}

// A Tally counts what one machine has put in a collection.
type Tally struct {
	Collection, Machine string
	// Documents includes the Faulty ones.
	Documents, Faulty  int
	Passages, Embedded int
}

// A Store holds documents with their chunks and vectors. It is safe for concurrent use, also by several
// processes, and each method is all or nothing.
//
// A chunk has at most one vector, which is marked with the ID of its encoder. Methods that take
// such a model see only its vectors, so that those of two models are never compared.
type Store interface {
	// Put stores a document in place of any by that name, whose ID it keeps, and returns the ID.
	// The chunks replace all that it had. One whose content is unchanged keeps its vector, and may keep its ID.
	Put(ctx context.Context, doc Document, chunks []Chunk) (int64, error)
	// Restamp records that a document is unchanged, though its stamp is not.
	Restamp(ctx context.Context, document int64, stamp string) error
	// Annex replaces a document's chunks of one kind. It does nothing if the document is gone.
	Annex(ctx context.Context, document int64, kind Kind, chunks []Chunk) error
	// Remove drops documents with their chunks and vectors.
	Remove(ctx context.Context, documents ...int64) error

	// Documents returns those of a collection, by path.
	Documents(ctx context.Context, collection, model string) ([]Document, error)
	// Tallies counts each collection, by name and then by machine.
	Tallies(ctx context.Context, model string) ([]Tally, error)
	// Chunks returns a document's chunks of one kind, in order.
	Chunks(ctx context.Context, document int64, kind Kind) ([]Chunk, error)
	// Hits returns the chunks that are still there, in the order asked for. Their documents have no counts.
	Hits(ctx context.Context, chunks []int64) ([]Hit, error)

	// Unembedded returns up to limit of the machine's chunks in a collection that lack a vector of the model.
	Unembedded(ctx context.Context, collection, machine, model string, limit int) ([]Chunk, error)
	// SetVectors gives each chunk that is still there its vector, in place of any other.
	SetVectors(ctx context.Context, model string, chunks []int64, vectors [][]float32) error
	// Vectors returns those of the chunks, in their order, with nil for one that has none.
	Vectors(ctx context.Context, model string, chunks []int64) ([][]float32, error)

	// Keywords returns the best chunks whose [Document.Terms] include any of the [QuestionTerms].
	// Their scores are above 0. The question is never syntax.
	Keywords(ctx context.Context, question string, scope Scope, limit int) ([]Match, error)
	// Nearest returns the chunks whose vectors have the greatest cosine with this one, which is their score.
	Nearest(ctx context.Context, model string, vector []float32, scope Scope, limit int) ([]Match, error)

	Close() error
}
