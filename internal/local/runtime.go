package local

import (
	"archive/zip"
	"cmp"
	"context"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/net/html"

	"steward/internal/i18n"
	"steward/internal/ownfile"
	"steward/protocol"
)

const (
	runtimeVersion = "1.32.0"
	// RuntimeName is ONNX Runtime's among the downloads.
	RuntimeName = "microsoft/onnxruntime-" + runtimeVersion
	// runtimeVariable names the library's file, or a mirror of packageIndex.
	runtimeVariable = "STEWARD_ONNXRUNTIME"
	packageIndex    = "https://pypi.org/simple"
)

// A wheel is Microsoft's Python package of ONNX Runtime, which is its smallest that holds the plain library.
type wheel struct {
	system, platform, library string
	size                      int64
	sha256                    string
}

var wheels = []wheel{
	{
		"windows/amd64", "win_amd64", "onnxruntime.dll",
		16_695_880, "d7e0c45cc5f456ad7805e6dd256a7662736cda9c2fd17becae194eb3c2f6df72",
	},
	{
		"linux/amd64", "manylinux_2_28_x86_64", "libonnxruntime.so." + runtimeVersion,
		27_773_237, "5a34fc4dfeb5a7b4a74c95dcba1e773d722abda720b474edf1b0c419dc6d163d",
	},
	{
		"linux/arm64", "manylinux_2_28_aarch64", "libonnxruntime.so." + runtimeVersion,
		23_195_070, "2303372a85299b6757b0e11e1cbf13e410ddf7e10c37f4b37e99d1c90e7daf7c",
	},
}

// ownWheel is zero on a system that has none.
func ownWheel() wheel {
	for _, w := range wheels {
		if w.system == runtime.GOOS+"/"+runtime.GOARCH {
			return w
		}
	}
	return wheel{}
}

func (e Encoders) runtimeFile() string { return filepath.Join(e.path(RuntimeName), ownWheel().library) }

// runtimeSource returns the library that the user named, or else the index to download it from.
func runtimeSource() (file string, index *url.URL) {
	source := cmp.Or(strings.Trim(os.Getenv(runtimeVariable), "\" \t"), packageIndex)
	if index, err := url.Parse(source); err == nil && index.Host != "" {
		return "", index
	}
	return source, nil
}

// Runtime returns the path of ONNX Runtime's library, or "" if it is yet to be downloaded.
func (e Encoders) Runtime() (string, error) {
	switch file, _ := runtimeSource(); {
	case file != "" && sizeOf(file) == 0:
		return "", protocol.Errorf(protocol.CodeSetup, "%s is neither a file nor a web address, so correct STEWARD_ONNXRUNTIME.", file)
	case file != "":
		return filepath.Abs(file)
	case ownWheel().library == "":
		return "", protocol.Errorf(protocol.CodeSetup,
			"Steward has no ONNX Runtime for this system, so set STEWARD_ONNXRUNTIME to the file of its library.")
	case sizeOf(e.runtimeFile()) > 0:
		return e.runtimeFile(), nil
	}
	return "", nil
}

// runtimeParcel returns nil if the library is here.
func (e Encoders) runtimeParcel(ctx context.Context) (*parcel, error) {
	if file, err := e.Runtime(); file != "" || err != nil {
		return nil, err
	}
	w := ownWheel()
	b := blob{Path: "onnxruntime-" + runtimeVersion + "-cp311-cp311-" + w.platform + ".whl", Size: w.size}
	b.LFS.SHA256 = w.sha256
	_, index := runtimeSource()
	missing := protocol.Errorf(protocol.CodeNotFound,
		"%s does not offer %s, so set STEWARD_ONNXRUNTIME to another package index, or to the file of the library.", index.Host, b.Path)
	address, err := findLink(ctx, index.JoinPath("onnxruntime/"), b.Path, missing)
	if err != nil {
		return nil, err
	}
	p := &parcel{blobs: []blob{b}, unpacked: e.runtimeFile()}
	p.folder = e.path(RuntimeName)
	p.open = func(ctx context.Context, _ blob, offset int64) (*http.Response, error) {
		return open(ctx, address, offset, missing)
	}
	p.unpack = func() error {
		// The library comes last, and so stands for the whole.
		if err := extract(p.path(b), "onnxruntime/LICENSE", "onnxruntime/ThirdPartyNotices.txt", "onnxruntime/capi/"+w.library); err != nil {
			return i18n.Errorf("Cannot unpack ONNX Runtime: %w.", err)
		}
		return os.Remove(p.path(b))
	}
	return p, nil
}

// findLink returns the address of a file on a project's page in a package index (PEP 503).
func findLink(ctx context.Context, page *url.URL, file string, missing error) (*url.URL, error) {
	ctx, cancel := context.WithTimeout(ctx, hubPatience)
	defer cancel()
	response, err := open(ctx, page, 0, missing)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	tags := html.NewTokenizer(io.LimitReader(response.Body, maxListing))
	for tags.Next() != html.ErrorToken {
		for _, attribute := range tags.Token().Attr {
			if link, err := response.Request.URL.Parse(attribute.Val); err == nil && attribute.Key == "href" && path.Base(link.Path) == file {
				return link, nil
			}
		}
	}
	return nil, missing
}

// extract puts files of a checked archive beside it, each whole or not at all.
func extract(archive string, names ...string) error {
	packed, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer packed.Close()
	for _, name := range names {
		if err := extractTo(filepath.Join(filepath.Dir(archive), path.Base(name)), packed, name); err != nil {
			return err
		}
	}
	return nil
}

func extractTo(target string, packed *zip.ReadCloser, name string) error {
	from, err := packed.Open(name)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.Create(target + partSuffix)
	if err != nil {
		return err
	}
	return ownfile.Replace(target, to, from)
}
