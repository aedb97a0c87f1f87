package local

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"steward/internal/i18n"
	"steward/protocol"
)

const (
	// hubPatience is how long the hub may be silent.
	hubPatience = time.Minute
	maxListing  = 16 << 20
)

// A blob is a file on the hub.
type blob struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
	// GitID is all the checksum that a small file has.
	GitID string `json:"oid"`
	LFS   struct {
		SHA256 string `json:"oid"`
	} `json:"lfs"`
}

// checksum returns a hash to write the file to, and the sum that it must then have.
func (b blob) checksum() (hash.Hash, string) {
	if b.LFS.SHA256 != "" {
		return sha256.New(), b.LFS.SHA256
	}
	git := sha1.New()
	fmt.Fprintf(git, "blob %d\x00", b.Size)
	return git, b.GitID
}

var isSHA256 = regexp.MustCompile(`^[0-9a-f]{64}$`).MatchString

// list returns the files of a repository, by name.
func list(ctx context.Context, repository string) (map[string]blob, error) {
	ctx, cancel := context.WithTimeout(ctx, hubPatience)
	defer cancel()
	response, err := ask(ctx, repository, "api/models/"+repository+"/tree/main", url.Values{"recursive": {"true"}}, 0)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var listing []blob
	if err := json.NewDecoder(io.LimitReader(response.Body, maxListing)).Decode(&listing); err != nil {
		return nil, i18n.Errorf("%s did not answer with a list of files, so check the connection and HF_ENDPOINT.", response.Request.URL.Host)
	}
	byName := map[string]blob{}
	for _, b := range listing {
		if isLocal(b.Path) {
			byName[b.Path] = b
		}
	}
	return byName, nil
}

// lookUp returns the files of a model, the first first.
func lookUp(ctx context.Context, ref reference) ([]blob, error) {
	byName, err := list(ctx, ref.repository)
	if err != nil {
		return nil, err
	}
	first, err := choose(ref.repository, slices.Sorted(maps.Keys(byName)), ref.wanted)
	if err != nil {
		return nil, err
	}
	var blobs []blob
	for _, name := range shards(first) {
		if !isSHA256(byName[name].LFS.SHA256) || byName[name].Size <= 0 {
			return nil, i18n.Errorf("The hub gives no checksum for %s, so choose another model.", name)
		}
		blobs = append(blobs, byName[name])
	}
	return blobs, nil
}

func filesOf(repository string) opener {
	return func(ctx context.Context, b blob, offset int64) (*http.Response, error) {
		return ask(ctx, repository, repository+"/resolve/main/"+b.Path, nil, offset)
	}
}

// ask gets something of a repository from the hub, from an offset on if the hub can do that.
func ask(ctx context.Context, repository, path string, query url.Values, offset int64) (*http.Response, error) {
	address, err := url.Parse(cmp.Or(strings.TrimSpace(os.Getenv("HF_ENDPOINT")), "https://huggingface.co"))
	if err != nil || address.Host == "" {
		return nil, protocol.Errorf(protocol.CodeSetup, "HF_ENDPOINT is not a web address, so write it like https://huggingface.co.")
	}
	address.Path, address.RawQuery = strings.TrimRight(address.Path, "/")+"/"+path, query.Encode()
	return open(ctx, address, offset, protocol.Errorf(protocol.CodeNotFound, "%s has no %s that is open to all. Check the name or, "+
		"if it needs an account, download it in a browser and choose the file.", address.Host, repository))
}

// open returns missing if the server has nothing at the address, or withholds it.
func open(ctx context.Context, address *url.URL, offset int64, missing error) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil { // the outer error repeats the address, which after a redirect is long and signed
		return nil, i18n.Errorf("Cannot reach %s (%w), so check the connection and try again.", address.Host, errors.Unwrap(err))
	}
	switch response.StatusCode {
	case http.StatusOK, http.StatusPartialContent:
		return response, nil
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound:
		err = missing
	default:
		err = i18n.Errorf("%s answered %s, so try again later.", address.Host, response.Status)
	}
	_ = response.Body.Close()
	return nil, err
}
