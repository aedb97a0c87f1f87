// Package tesseract reads pictures of pages with the Tesseract OCR program, where the user has installed it.
package tesseract

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/image/draw"

	"steward/internal/child"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

const (
	// Variable names the program, or switches it off with "off".
	Variable = "STEWARD_TESSERACT"

	timeLimit = 2 * time.Minute
	// smallSide is the size below which a picture is doubled. A screenshot's letters are too small to be read well.
	smallSide = 1600
)

// inherited are the variables that the program gets. A secret can have any name, so all others are left out.
var inherited = []string{"PATH", "TESSDATA_PREFIX", "LD_LIBRARY_PATH", "HOME", "TMPDIR", "SYSTEMROOT", "TEMP", "TMP"}

// A Program is an installed tesseract.
type Program struct {
	Path string
	// Languages are those that it is asked to read, such as "deu+eng".
	Languages string

	timeLimit time.Duration
}

// ErrAbsent reports that the user has no tesseract, or wants none.
var ErrAbsent = i18n.New("tesseract is not installed, or is switched off")

// Find returns the program, set to read the installed languages that suit the user's locales.
func Find(ctx context.Context, locales []string) (Program, error) {
	path, err := locate()
	if err != nil {
		return Program{}, err
	}
	p := Program{Path: path, timeLimit: timeLimit}
	listed, err := p.run(ctx, nil, "--list-langs")
	p.Languages = strings.Join(choose(installed(listed), locales), "+")
	return p, err
}

func locate() (string, error) {
	chosen := os.Getenv(Variable)
	if strings.EqualFold(chosen, "off") {
		return "", ErrAbsent
	} else if chosen != "" {
		return exec.LookPath(chosen)
	}
	places := []string{"tesseract"}
	for _, place := range [][2]string{{"ProgramFiles"}, {"ProgramFiles(x86)"}, {"LOCALAPPDATA", "Programs"}, {"LOCALAPPDATA"}} {
		if base := os.Getenv(place[0]); base != "" { // its installer for Windows leaves PATH alone
			places = append(places, filepath.Join(base, place[1], "Tesseract-OCR", "tesseract.exe"))
		}
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", ErrAbsent
}

// InstallCommand returns what installs the program on this system.
func InstallCommand() string {
	if runtime.GOOS == "windows" {
		return "winget install UB-Mannheim.TesseractOCR"
	}
	return "sudo apt install tesseract-ocr"
}

// Read returns the text of a page, whichever way up it lies, or "" if it cannot be made out.
func (p Program) Read(ctx context.Context, page *image.RGBA) (string, error) {
	plain := grey(page)
	args := []string{"stdin", "stdout", "--psm", "1", "-c", "tessedit_create_tsv=1"} // mode 1 finds the orientation
	if isShadowed(plain) {
		// Sauvola's threshold follows the light across a photo. On white paper it would lose faint print.
		args = append(args, "-c", "thresholding_method=2")
	}
	if p.Languages != "" {
		args = append(args, "-l", p.Languages)
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, plain); err != nil {
		return "", err
	}
	table, err := p.run(ctx, file.Bytes(), args...)
	if err != nil {
		return "", err
	}
	return textOf(table), nil
}

func grey(page *image.RGBA) *image.Gray {
	size := page.Rect.Size()
	if max(size.X, size.Y) < smallSide {
		doubled := image.NewRGBA(image.Rectangle{Max: size.Mul(2)})
		draw.CatmullRom.Scale(doubled, doubled.Rect, page, page.Rect, draw.Src, nil)
		page = doubled
	}
	plain := image.NewGray(page.Rect)
	draw.Draw(plain, plain.Rect, page, page.Rect.Min, draw.Src)
	return plain
}

// isShadowed reports whether more of a picture is dim than ink would account for.
func isShadowed(page *image.Gray) bool {
	const black, dim = 48, 170
	n := 0
	for _, shade := range page.Pix {
		if black <= shade && shade < dim {
			n++
		}
	}
	return n > len(page.Pix)/6
}

// run passes the picture through a pipe, so that no copy of it is left on the disk.
func (p Program) run(ctx context.Context, input []byte, args ...string) (string, error) {
	limited, cancel := context.WithTimeout(ctx, p.timeLimit)
	defer cancel()
	var output, complaints bytes.Buffer
	cmd := exec.Command(p.Path, args...) //nolint:noctx // child.Run ends its whole tree
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), &output, &complaints
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains(inherited, strings.ToUpper(name))
	})
	cmd.Env = append(cmd.Env, "OMP_THREAD_LIMIT=1") // its threads spin, and slow it down on a busy machine
	switch err := child.Run(limited, cmd); {
	case err == nil:
		return output.String(), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return "", i18n.Errorf("it took longer than the limit of %d seconds", int(p.timeLimit.Seconds()))
	default:
		return "", i18n.Errorf("%w (%s)", err, phrase.Clip(complaints.String(), 300))
	}
}
