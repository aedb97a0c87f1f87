package local

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"steward/internal/phrase"
	"steward/protocol"
)

// usualQuantization loses little, at a third of the size.
const usualQuantization = "Q4_K_M"

// A reference is a model on the hub, as the user named it.
type reference struct {
	repository string
	// wanted is a file, a quantization, or nothing.
	wanted string
}

var hubName = regexp.MustCompile(`^(\w[\w.-]*/\w[\w.-]*)(?:/(?:blob|resolve|tree)/main)?(?:[/:](.*))?$`)

// parseReference takes a title from the catalogue, OWNER/REPOSITORY with /FILE or :QUANTIZATION
// or neither, or the address of such a page.
func parseReference(name string) (reference, error) {
	plain := withoutHost(name)
	for _, m := range catalogue {
		if strings.EqualFold(m.Title, name) {
			plain = m.Name
		}
	}
	match := hubName.FindStringSubmatch(plain)
	if match == nil || match[2] != "" && !isLocal(match[2]) {
		return reference{}, protocol.Errorf(protocol.CodeInvalid,
			"%q is neither a file nor a model's name, so write it like %s.", name, catalogue[0].Name)
	}
	return reference{repository: match[1], wanted: match[2]}, nil
}

// withoutHost turns the address of a model's page into its name.
func withoutHost(name string) string {
	if address, err := url.Parse(name); err == nil && address.Host != "" {
		return strings.TrimPrefix(address.Path, "/")
	}
	return strings.TrimPrefix(strings.TrimPrefix(name, "hf.co/"), "huggingface.co/")
}

// isLocal reports whether a name from the hub or the user stays inside the folder that it is put in.
func isLocal(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil
}

// isModel reports whether a file is one to hand to llama-server: not a vision projector, nor a later shard.
func isModel(file string) bool {
	name := strings.ToLower(path.Base(file))
	shard := shardSuffix.FindStringSubmatch(name)
	return path.Ext(name) == ".gguf" && !strings.Contains(name, "mmproj") && (shard == nil || shard[1] == "00001")
}

// choose returns the one model among the files of a place that is wanted, or with no wish, the obvious one.
func choose(place string, files []string, wanted string) (string, error) {
	models := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !isModel(file) })
	if len(models) == 0 {
		return "", protocol.Errorf(protocol.CodeInvalid, "%s has no model in GGUF format, which is the one that llama.cpp reads.", place)
	}
	if wanted == "" && len(models) == 1 {
		return models[0], nil
	}
	matches := slices.DeleteFunc(slices.Clone(models), func(file string) bool {
		quantization := strings.ToLower(cmp.Or(wanted, usualQuantization))
		stem := strings.ToLower(Title(file))
		return !strings.EqualFold(file, wanted) && !strings.HasSuffix(stem, "-"+quantization) && !strings.HasSuffix(stem, "."+quantization)
	})
	if len(matches) != 1 {
		return "", protocol.Errorf(protocol.CodeInvalid, "Name one of the models in %s: %s.", place, phrase.List(phrase.Some(models, 12)))
	}
	return matches[0], nil
}

// Title returns the name of the model in a file.
func Title(file string) string {
	name := shardSuffix.ReplaceAllString(filepath.Base(file), ".gguf")
	return strings.TrimSuffix(name, filepath.Ext(name))
}
