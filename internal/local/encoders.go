package local

import (
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/embed/bert"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/tokenizer"
	"steward/protocol"
)

// The files of an encoder or a reranker. It needs one of the weights, of which the earlier are preferred.
var (
	weightFiles   = []string{"model.safetensors", "onnx/model.onnx", "model.onnx", "onnx/model_quantized.onnx", "model_quantized.onnx"}
	requiredFiles = []string{"config.json", "tokenizer.json"}
	optionalFiles = []string{
		"modules.json", "1_Pooling/config.json", "sentence_bert_config.json", "config_sentence_transformers.json", "tokenizer_config.json",
	}
)

// Encoders is the folder of the downloaded encoders and rerankers, each at OWNER/REPOSITORY,
// and of the library that runs them.
type Encoders string

// Encoders returns the library's folder for them, without creating it.
func (l Library) Encoders() Encoders { return Encoders(l.path("encoders")) }

func (e Encoders) path(name string) string { return Library(e).path(name) }

// EncoderName returns a model's name in its one spelling: the full path of a folder
// that holds a model, or OWNER/REPOSITORY on Hugging Face.
func EncoderName(name string) (string, error) {
	name = strings.Trim(name, "\" \t\r\n") // Explorer copies a path with quotes
	path := pathguard.ExpandHome(name)
	if info, err := os.Stat(path); err == nil && info.IsDir() || filepath.IsAbs(path) || strings.HasPrefix(path, ".") {
		if err != nil || !info.IsDir() {
			return "", protocol.Errorf(protocol.CodeNotFound, "%s is not a folder, so choose the one that holds the model's config.json.", path)
		}
		if _, err := pick(path, inFolder(path)); err != nil {
			return "", err
		}
		return filepath.Abs(path)
	}
	match := hubName.FindStringSubmatch(withoutHost(name))
	if match == nil || match[2] != "" || !isLocal(match[1]) {
		return "", protocol.Errorf(protocol.CodeInvalid,
			"%q is neither a folder nor a model's name, so write it like sentence-transformers/all-MiniLM-L6-v2.", name)
	}
	return match[1], nil
}

func inFolder(folder string) func(file string) bool {
	return func(file string) bool { return sizeOf(filepath.Join(folder, file)) > 0 }
}

// pick returns the files to use of those that a place has, the weights first.
func pick(place string, has func(file string) bool) ([]string, error) {
	weights := slices.IndexFunc(weightFiles, has)
	if weights < 0 {
		return nil, protocol.Errorf(protocol.CodeInvalid,
			"%s has neither model.safetensors nor onnx/model.onnx, so choose another model.", place)
	}
	files := []string{weightFiles[weights]}
	for _, file := range slices.Concat(requiredFiles, optionalFiles) {
		if has(file) {
			files = append(files, file)
		} else if slices.Contains(requiredFiles, file) {
			return nil, protocol.Errorf(protocol.CodeInvalid, "%s has no %s, so choose another model.", place, file)
		}
	}
	return files, nil
}

// Folder returns where a model is, or "" if it is yet to be downloaded. It asks no server.
func (e Encoders) Folder(name string) (string, error) {
	name, err := EncoderName(name)
	if err != nil || filepath.IsAbs(name) {
		return name, err
	}
	if _, err := pick(name, inFolder(e.path(name))); err != nil {
		return "", nil
	}
	return e.path(name), nil
}

// Fetch downloads what is missing of the runtime and of some models, going on from where an earlier
// try stopped. It waits for a download of the same that is under way. If one model cannot be had, the others still are.
func (e Encoders) Fetch(ctx context.Context, names []string, report func(protocol.Progress)) error {
	var parcels []*parcel
	var faults []error
	for _, name := range slices.Compact(slices.Clone(names)) {
		p, err := e.modelParcel(ctx, name)
		if faults = append(faults, err); p != nil {
			parcels = append(parcels, p)
		}
	}
	if slices.Contains(faults, nil) {
		runtime, err := e.runtimeParcel(ctx)
		if err != nil {
			return firstOf(ctx, err)
		} else if runtime != nil {
			parcels = slices.Insert(parcels, 0, runtime)
		}
	}
	return firstOf(ctx, append(faults, deliver(ctx, parcels, report))...)
}

// modelParcel returns nil for a model that is here.
func (e Encoders) modelParcel(ctx context.Context, name string) (*parcel, error) {
	if folder, err := e.Folder(name); folder != "" || err != nil {
		return nil, err
	}
	name, _ = EncoderName(name)
	listing, err := list(ctx, name)
	if err != nil {
		return nil, err
	}
	files, err := pickListed(ctx, name, listing)
	if err != nil {
		return nil, err
	}
	p := &parcel{download: download{folder: e.path(name), open: filesOf(name)}}
	for _, file := range files {
		if _, sum := listing[file].checksum(); sum == "" {
			return nil, i18n.Errorf("The hub gives no checksum for %s, so choose another model.", file)
		}
		p.blobs = append(p.blobs, listing[file])
	}
	p.vet = func() error { return vetTokenizer(name, p.folder) }
	return p, nil
}

// pickListed passes over safetensors that no graph can be made of, for an ONNX file if there is one.
func pickListed(ctx context.Context, name string, listing map[string]blob) ([]string, error) {
	files, err := pick(name, func(file string) bool { return listing[file].Size > 0 })
	if err != nil || files[0] != weightFiles[0] {
		return files, err
	}
	ctx, cancel := context.WithTimeout(ctx, hubPatience)
	defer cancel()
	response, err := filesOf(name)(ctx, listing["config.json"], 0)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var config bert.Config
	_ = json.NewDecoder(io.LimitReader(response.Body, maxListing)).Decode(&config) // the checksum, or loading it, finds one that is damaged
	unfit := config.Check()
	if config.Type == "" || unfit == nil {
		return files, nil
	}
	if files, err = pick(name, func(file string) bool { return listing[file].Size > 0 && file != weightFiles[0] }); err != nil {
		return nil, i18n.Errorf("%s cannot be used: %w. Choose another model.", name, unfit)
	}
	return files, nil
}

// vetTokenizer spares the user the weights of a model that could not be used.
func vetTokenizer(name, folder string) error {
	file, err := os.Open(filepath.Join(folder, "tokenizer.json"))
	if err == nil {
		defer file.Close()
		_, err = tokenizer.Load(file)
	}
	if err != nil {
		return i18n.Errorf("%s cannot be used, because its %w. Choose another model.", name, err)
	}
	return nil
}

// List returns what was downloaded, in whole or in part.
func (e Encoders) List() []protocol.SearchDownload {
	downloads := []protocol.SearchDownload{}
	names, _ := fs.Glob(os.DirFS(string(e)), "*/*")
	for _, name := range names {
		d := protocol.SearchDownload{Name: name}
		_ = filepath.WalkDir(e.path(name), func(path string, _ fs.DirEntry, _ error) error {
			d.Bytes += sizeOf(path)
			return nil
		})
		_, incomplete := pick(name, inFolder(e.path(name)))
		if d.Whole = incomplete == nil || name == RuntimeName && sizeOf(e.runtimeFile()) > 0; d.Bytes > 0 {
			downloads = append(downloads, d)
		}
	}
	return downloads
}

// Remove deletes one of the downloads that [Encoders.List] names.
func (e Encoders) Remove(name string) error {
	if !slices.ContainsFunc(e.List(), func(d protocol.SearchDownload) bool { return d.Name == name }) {
		return protocol.Errorf(protocol.CodeNotFound, "No model called %q was downloaded.", name)
	}
	lock, err := claim(e.path(name))
	if err != nil {
		return err
	}
	defer lock.Close()
	// The weights go first, so that what a failure leaves is never taken for a whole model.
	for _, file := range slices.Concat(weightFiles, []string{"."}) {
		if err := os.RemoveAll(filepath.Join(e.path(name), file)); err != nil {
			return i18n.Errorf("Cannot delete the model: %w.", err)
		}
	}
	return nil
}
