package postgres

import (
	"fmt"
	"math/rand/v2"
	"net"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"steward/internal/index"
	"steward/internal/index/indextest"
	"steward/internal/index/postgres/pgtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func scratch(t testing.TB) *Store {
	return must(OpenScratch(t.Context(), pgtest.Server(t).String(), ""))
}

func TestStore(t *testing.T) {
	pgtest.Server(t)
	indextest.Run(t, func(t *testing.T) index.Store { return scratch(t) })
}

// fill puts a document of n passages in a collection, with random vectors around a point on the first axis.
func fill(t *testing.T, s *Store, collection string, n, dimensions int, around float32) (ids []int64, vectors [][]float32) {
	random := rand.New(rand.NewPCG(uint64(n), 2))
	chunks := make([]index.Chunk, n)
	for i := range chunks {
		chunks[i].Text = fmt.Sprintf("passage n%d of a long report, with enough words in it to take some room on the page", i)
		vector := make([]float32, dimensions)
		for d := range vector {
			vector[d] = float32(random.NormFloat64())
		}
		vector[0] += around
		vectors = append(vectors, vector)
	}
	document := must(s.Put(t.Context(), index.Document{Collection: collection}, chunks))
	for _, c := range must(s.Chunks(t.Context(), document, index.Passage)) {
		ids = append(ids, c.ID)
	}
	if err := s.SetVectors(t.Context(), "small", ids, vectors); err != nil {
		t.Fatal(err)
	}
	return ids, vectors
}

func TestSearchesUseTheirIndexesAndFillTheirLimit(t *testing.T) {
	s, ctx := scratch(t), t.Context()
	defer s.Close()
	_, near := fill(t, s, "near", 1500, 8, 5)
	far, _ := fill(t, s, "far", 1000, 8, -5)
	must(s.pool.Exec(ctx, `VACUUM ANALYZE words, vectors`))
	p := space{keyOf("small"), 8}
	question := strings.ReplaceAll(fmt.Sprint(near[0]), " ", ",")

	uses := func(name, sql string, args ...any) {
		t.Helper()
		plan := strings.Join(must(query(ctx, s, func(line *string) []any { return []any{line} }, "EXPLAIN "+sql, args...)), "\n")
		if !strings.Contains(plan, name) {
			t.Errorf("%s is not in the plan:\n%s", name, plan)
		}
	}
	for _, collections := range [][]string{nil, {"near"}} {
		uses(p.index(), p.approximate(), index.Passage, collections, question, 10)
		uses("words_by_term", byKeywords, index.Passage, collections, "'n7'|'n8'", []string{"n7", "n8"}, 10)
	}
	exact := must(query(ctx, s, matchFields, p.exact(), index.Passage, []string(nil), question, 10))
	if found := must(s.Nearest(ctx, "small", near[0], index.Scope{}, 10)); !slices.Equal(found, exact) {
		t.Errorf("the index found %v, and a scan %v", found, exact)
	}

	// The pool has one connection, on which the index now gives up as it would in a large library.
	must(s.pool.Exec(ctx, `SET hnsw.max_scan_tuples = 100; SET enable_sort = off`))
	if short := must(query(ctx, s, matchFields, p.approximate(), index.Passage, []string{"far"}, question, 10)); len(short) == 10 {
		t.Fatal("the index did not give up")
	}
	found := must(s.Nearest(ctx, "small", near[0], index.Scope{Collections: []string{"far"}}, 10))
	if len(found) != 10 || !slices.Contains(far, found[0].Chunk) {
		t.Errorf("in the far collection, found %v", found)
	}
}

func TestLongVectors(t *testing.T) {
	s := scratch(t)
	defer s.Close()
	for _, dimensions := range []int{3072, maxIndexed + 96} {
		ids, vectors := fill(t, s, fmt.Sprint(dimensions), 3, dimensions, 0)
		if found := must(s.Nearest(t.Context(), "small", vectors[1], index.Scope{}, 2)); len(found) != 2 || found[0].Chunk != ids[1] {
			t.Errorf("with %d dimensions, found %v", dimensions, found)
		}
	}
}

func TestWhatPostgreSQLsTextCannotHold(t *testing.T) {
	s := scratch(t)
	defer s.Close()
	doc := index.Document{Path: "/caf\xe9/" + fmt.Sprint(rand.New(rand.NewPCG(1, 2)).Perm(3000)), Title: "a\x00b"}
	id := must(s.Put(t.Context(), doc, []index.Chunk{{Text: "rent\x00due\xff " + strings.Repeat("again ", 20_000)}}))
	if got := must(s.Documents(t.Context(), "", "")); len(got) != 1 || got[0].ID != id || got[0].Path != doc.Path {
		t.Error("the path did not come back as it was")
	}
	if found := must(s.Keywords(t.Context(), "due", index.Scope{}, 5)); len(found) != 1 {
		t.Errorf("found %v", found)
	}
}

func TestComputersMaySetUpAtOnce(t *testing.T) {
	address := pgtest.Database(t).String()
	var group errgroup.Group
	for i := range 3 {
		group.Go(func() error {
			s, err := Open(t.Context(), address, "")
			if err != nil {
				return err
			}
			defer s.Close()
			must(s.Put(t.Context(), index.Document{Machine: fmt.Sprint(i)}, nil))
			return s.SetVectors(t.Context(), "small", []int64{1}, [][]float32{{1}})
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	if err := must(OpenScratch(t.Context(), address, "")).Close(); err != nil {
		t.Fatal(err)
	}
	s := must(Open(t.Context(), address, ""))
	defer s.Close()
	schemas := must(query(t.Context(), s, func(name *string) []any { return []any{name} }, `SELECT nspname FROM pg_namespace WHERE nspname LIKE 'steward%'`))
	if tallies := must(s.Tallies(t.Context(), "")); len(tallies) != 3 || len(schemas) != 1 {
		t.Errorf("the database has %v in %v", tallies, schemas)
	}
}

func refused(t *testing.T, address *url.URL, password, want string) {
	t.Helper()
	_, err := Open(t.Context(), address.String(), password)
	if secret, _ := address.User.Password(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
		t.Errorf("got %v, want %q and no password", err, want)
	}
}

func TestAServerThatIsNotThere(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	address := &url.URL{Scheme: "postgres", User: url.UserPassword("me", "hunter2"), Host: listener.Addr().String()}
	listener.Close()
	refused(t, address, "", "at "+address.Host+" cannot be used: its server cannot be reached")
	address.RawQuery = "sslmode=perhaps"
	refused(t, address, "", "address is not valid")
}

func TestRefusalsNameTheirCause(t *testing.T) {
	owner := pgtest.Database(t)
	refused(t, owner, "mistaken", "password is wrong")
	refused(t, owner.JoinPath("../absent"), "", "no database of that name")
	refused(t, pgtest.Database(t, "TEMPLATE template0 ENCODING 'LATIN1'"), "", "encoding LATIN1")

	role, plain := pgtest.Name(), *owner
	plain.User = url.UserPassword(role, "hunter2")
	pgtest.Exec(t, owner, "CREATE ROLE "+role+" LOGIN PASSWORD 'hunter2'")
	refused(t, &plain, "", "run CREATE EXTENSION vector")
	pgtest.Exec(t, owner, "CREATE SCHEMA extensions; CREATE EXTENSION vector SCHEMA extensions; GRANT USAGE ON SCHEMA extensions TO public")
	refused(t, &plain, "", "lacks a right")

	pgtest.Exec(t, owner, "CREATE SCHEMA steward AUTHORIZATION "+role)
	s := must(Open(t.Context(), plain.String(), ""))
	fill(t, s, "home", 1, 2, 0)
	s.Close()

	pgtest.Exec(t, owner, "UPDATE steward.version SET version = version + 1")
	refused(t, &plain, "", "a newer Steward")
	pgtest.Exec(t, owner, "UPDATE pg_extension SET extversion = '0.6.0' WHERE extname = 'vector'")
	refused(t, &plain, "", "pgvector is version 0.6.0")
	pgtest.Exec(t, owner, "CREATE VIEW public.pg_available_extensions AS SELECT 'other' AS name")
	owner.RawQuery = "search_path=public,pg_catalog" // so that this view stands in for a server without it
	refused(t, owner, "", "lacks the extension pgvector")
}
