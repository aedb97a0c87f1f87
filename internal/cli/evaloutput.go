package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"steward/protocol"
)

// An output is where a report or a comparison goes.
type output struct {
	json  bool
	files []string
}

// A readable is a result as people read it.
type readable interface {
	Print(io.Writer) error
	HTML(io.Writer) error
}

func outputFlags(command *cobra.Command) *output {
	var o output
	command.Flags().BoolVar(&o.json, "json", false, "print the result as JSON")
	command.Flags().StringArrayVar(&o.files, "out", nil, "also save the result in `FILE`, whose name ends in .json or .html; may be repeated")
	return &o
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// check finds what would stop a file from being saved, while no work is lost by that. None may replace one of inputs.
func (o *output) check(inputs ...string) error {
	for _, path := range o.files {
		if !slices.Contains([]string{".json", ".html", ".htm"}, extensionOf(path)) {
			return protocol.Errorf(protocol.CodeInvalid, "--out takes a name that ends in .json or .html, and %s does not.", path)
		}
		existing, missing := os.Stat(path)
		for _, input := range inputs {
			if read, err := os.Stat(input); err == nil && missing == nil && os.SameFile(read, existing) {
				return protocol.Errorf(protocol.CodeInvalid, "--out would replace %s, which is being read.", input)
			}
		}
		probe, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
		if err != nil {
			return protocol.Errorf(protocol.CodeInvalid, "%s cannot be saved: %v.", path, errors.Unwrap(err))
		}
		if err = probe.Close(); missing != nil {
			err = errors.Join(err, os.Remove(path))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// deliver saves the files first, and prints even if one cannot be saved, so that no fault loses a long run.
func (o *output) deliver(value any, result readable) (err error) {
	for _, path := range o.files {
		err = errors.Join(err, saveResult(path, value, result))
	}
	if o.json {
		return errors.Join(err, printASCII(os.Stdout, value))
	}
	return errors.Join(err, result.Print(os.Stdout))
}

func saveResult(path string, value any, result readable) (err error) {
	var content bytes.Buffer
	if extensionOf(path) == ".json" {
		err = printJSON(&content, value)
	} else {
		err = result.HTML(&content)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o666)
}

// printASCII prints JSON with all else escaped. Windows PowerShell reads what it redirects in
// the console's code page, which would garble the names that two reports are paired by.
func printASCII(w io.Writer, value any) error {
	var plain, escaped bytes.Buffer
	if err := printJSON(&plain, value); err != nil {
		return err
	}
	for _, unit := range utf16.Encode(bytes.Runes(plain.Bytes())) {
		if unit < utf8.RuneSelf {
			escaped.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	_, err := escaped.WriteTo(w)
	return err
}
