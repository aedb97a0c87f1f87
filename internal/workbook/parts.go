package workbook

import (
	"context"
	"io"
	"net/url"
	"path"
	"strings"

	"steward/internal/archive"
	"steward/internal/i18n"
)

// partKey evens out what writers differ in: letter case, and the kind and number of slashes.
func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func (b *Book) has(name string) bool { return name != "" && b.parts[partKey(name)] != nil }

func (b *Book) openPart(name string, limit uint64) (io.ReadCloser, error) {
	part := b.parts[partKey(name)]
	if part == nil {
		return nil, archive.ErrDamaged
	}
	if part.UncompressedSize64 > limit {
		return nil, i18n.Errorf("its part %s is larger than the limit of %d MB; split the workbook, or save the sheet as CSV", name, limit>>20)
	}
	content, err := part.Open()
	if err != nil {
		return nil, archive.ErrDamaged
	}
	return content, nil
}

// scan calls visit at the start of each element of a part, except those that visit steps over.
// To stop, visit sets the scanner's error.
func (b *Book) scan(ctx context.Context, name string, limit uint64, visit func(*scanner)) error {
	part, err := b.openPart(name, limit)
	if err != nil {
		return err
	}
	defer part.Close()
	s := newScanner(ctx, part)
	for s.next() {
		if s.opens {
			visit(s)
		}
	}
	return s.err
}

// listed is append within the limit, past which it stops the scanner.
func listed[T any](s *scanner, list []T, item T) []T {
	if len(list) == maxListed {
		s.err = i18n.Errorf("it has more than the limit of %d styles, names, merged ranges or comments; save the sheet as CSV", maxListed)
		return list
	}
	return append(list, item)
}

// linksPath returns the name of the part that holds a part's links.
func linksPath(name string) string {
	folder, base := path.Split(name)
	return folder + "_rels/" + base + ".rels"
}

// linksOf returns the links from a part to others in the file, or for "" those of the file itself.
func (b *Book) linksOf(ctx context.Context, name string) (links []link, err error) {
	if !b.has(linksPath(name)) {
		return nil, nil
	}
	err = b.scan(ctx, linksPath(name), maxIndexBytes, func(s *scanner) {
		if !s.at("Relationship") || s.attribute("TargetMode") == "External" {
			return
		}
		to := strings.ReplaceAll(s.attribute("Target"), `\`, "/")
		if !path.IsAbs(to) {
			to = path.Join(path.Dir(name), to)
		}
		if plain, err := url.PathUnescape(to); err == nil && !b.has(to) {
			to = plain
		}
		links = listed(s, links, link{s.attribute("Id"), path.Base(s.attribute("Type")), strings.TrimPrefix(to, "/")})
	})
	return links, err
}

// target returns the first part that is linked as that kind, or "".
func target(links []link, kind string) string {
	for _, l := range links {
		if l.kind == kind {
			return l.target
		}
	}
	return ""
}
