package document

import (
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"steward/internal/i18n"
)

// refusal says why a file that no handler takes cannot be read.
func refusal(src source) error {
	detected, ext := mimetype.Detect(src.head), extension(src.Name)
	// The start of a zip or OLE container does not always show what it holds.
	for _, ext := range []string{detected.Extension(), ext} {
		if kind, mend := unsupported(ext); kind != "" {
			return i18n.Errorf("it is %s, which cannot be read yet; %s", kind, mend)
		}
	}
	switch family, _, _ := strings.Cut(detected.String(), "/"); {
	case family == "image":
		return i18n.New("it is a picture, and text in pictures cannot be read yet; " +
			"use a text recognition (OCR) program on it first")
	case family == "audio" || family == "video":
		return i18n.New("it is a sound or video recording, which cannot be read; use a transcript instead")
	case detected.Is("application/zip"):
		return i18n.New("it is a zip archive, which cannot be read yet; unpack it first")
	case ext == ".pdf" && detected.Is("text/html"):
		return i18n.New("it is named as a PDF but holds a web page, as a failed download does; download it again")
	case ext == ".pdf":
		return i18n.New("it is named as a PDF but is damaged or not one; get a new copy, or correct its name")
	}
	return i18n.New("it is neither a PDF nor a text file, as it holds NUL bytes; save it as PDF or UTF-8 text")
}

func unsupported(ext string) (kind, mend i18n.Message) {
	switch ext {
	case ".docx", ".doc", ".odt", ".rtf":
		return "a Word or similar document", "save it as PDF or plain text"
	case ".xlsx", ".xlsm", ".xls", ".ods":
		return "a spreadsheet", "save it as CSV or PDF"
	case ".pptx", ".ppt", ".odp":
		return "a presentation", "save it as PDF"
	case ".epub":
		return "an e-book", "convert it to PDF or plain text"
	case ".msg":
		return "an Outlook message", "save it as plain text or PDF"
	}
	return "", ""
}

// Refusal returns why [Reader.Read] would refuse a file unread, or nil.
func Refusal(req Request) error {
	_, err := new(Reader).Format(req)
	return err
}
