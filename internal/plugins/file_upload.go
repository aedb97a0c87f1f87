package plugins

import (
	"crypto/sha256"
	"io"
	"strings"

	"steward/internal/act"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type uploadArgs struct {
	Paths []string `json:"paths" jsonschema:"minItems=1,maxItems=50"`
	aimArgs
	submitArgs
}

func init() {
	register(capability.Spec[uploadArgs]{
		Descriptor: capability.Descriptor{
			Name:        "file_upload",
			Description: "Give files to a file input, or to the button that opens one.",
			Title:       "Upload files",
			About:       "Give files of yours to a page that asks for them.",
			Manual:      "browser-acting.md#uploads",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectRead, protocol.EffectSend},
		},
		Prepare: atWorkbench(prepareUpload),
		Run:     runMoves[uploadArgs],
	})
}

func prepareUpload(bench capability.Workbench, args uploadArgs) (all effects, _ error) {
	move := act.Move{Verb: act.Upload, Query: args.query(), Submit: args.Submit}
	var total int64
	for _, path := range args.Paths {
		content, err := bench.Open(path)
		if err != nil {
			return nil, err
		}
		if total += content.Size(); total > act.MaxUploadBytes {
			return nil, i18n.Errorf("at most %s can be uploaded at once", phrase.Bytes(act.MaxUploadBytes))
		}
		hash := sha256.New()
		if _, err := io.Copy(hash, content); err != nil {
			return nil, err
		}
		name := path[strings.LastIndexAny(path, `/\`)+1:]
		move.Files = append(move.Files, act.File{Path: path, Name: name, Size: content.Size(), Digest: [sha256.Size]byte(hash.Sum(nil))})
		all = append(all, capability.Read(path))
	}
	return append(all, making(move)), nil
}
