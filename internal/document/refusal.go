package document

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"steward/internal/convert"
	"steward/internal/i18n"
)

// compoundMagic starts the container (OLE) of Office's old formats, and of its new ones once they are encrypted.
const compoundMagic = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"

// foreign refuses a file that a general handler would take for an archive or a text, and make no sense of.
func foreign(src source) error {
	switch ext := extension(src.Name); {
	case src.startsWith(`{\rtf`):
		return saveAs(".rtf")
	case src.holds("xl/workbook.bin"):
		return saveAs(".xlsb")
	case src.zip != nil && src.named(".pages", ".numbers", ".key"):
		return saveAs(ext)
	case src.zip == nil && src.named(".docx", ".xlsx", ".pptx", ".odt", ".epub", ".zip") && isWebPage(src.head):
		return i18n.Errorf("it is named %s but holds a web page, as a failed download does; "+
			"download it again, or rename it to .html", ext)
	}
	return nil
}

// refusal says why a file that no handler takes cannot be read.
func refusal(src source) error {
	if src.startsWith(compoundMagic) {
		return compoundRefusal(src)
	}
	detected := mimetype.Detect(src.head)
	switch family, _, _ := strings.Cut(detected.String(), "/"); {
	case family == "image":
		return i18n.New("it is a kind of picture that cannot be read; save it as JPEG or PNG")
	case family == "audio" || family == "video":
		return i18n.New("it is a sound or video recording, which cannot be read; use a transcript instead")
	case src.named(".pdf") && detected.Is("text/html"):
		return i18n.New("it is named as a PDF but holds a web page, as a failed download does; download it again")
	case src.named(".pdf"):
		return i18n.New("it is named as a PDF but is damaged or not one; get a new copy, or correct its name")
	case strings.HasPrefix(filepath.Base(src.Name), "~$"):
		return i18n.New("it is the lock file that Office keeps beside an open document; read the file without ~$ in its name")
	case src.named(".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".epub", ".zip"):
		return i18n.Errorf("it is named %s but is damaged or not such a file; get a new copy, or correct its name", extension(src.Name))
	}
	if err := saveAs(detected.Extension()); err != nil {
		return err
	}
	return i18n.New("it is neither text nor a kind of document that can be read; save it as PDF or UTF-8 text")
}

// compoundRefusal tells what a compound file is by the first stream of its directory
// that only one kind has. Later ones may belong to embedded objects.
func compoundRefusal(src source) error {
	var directory []byte
	if len(src.head) >= 512 {
		sectorBytes := int64(1) << min(binary.LittleEndian.Uint16(src.head[30:]), 12)
		directory, _ = src.bytes((int64(binary.LittleEndian.Uint32(src.head[48:]))+1)*sectorBytes, headBytes)
	}
	const entryBytes, nameBytes = 128, 64
	ext := extension(src.Name)
	for entry := range slices.Chunk(directory, entryBytes) {
		switch name := string(bytes.ReplaceAll(entry[:min(len(entry), nameBytes)], []byte{0}, nil)); {
		case strings.HasPrefix(name, "DRMEncrypted"):
			return errProtected
		case name == "EncryptionInfo":
			return convert.ErrLocked
		case name == "WordDocument":
			return saveAs(".doc")
		case name == "Workbook" || name == "Book":
			return saveAs(".xls")
		case name == "PowerPoint Document":
			return saveAs(".ppt")
		case strings.HasPrefix(name, "__substg1.0_") || strings.HasPrefix(name, "__nameid_"):
			return saveAs(".msg")
		}
	}
	if src.named(".docx", ".docm", ".xlsx", ".xlsm", ".pptx", ".pptm") {
		return convert.ErrLocked
	}
	return cmp.Or(saveAs(ext), i18n.New("it is in an old format of Office or a similar program; save it as PDF"))
}

// saveAs returns the refusal of a format that is known and not read, or else nil.
func saveAs(ext string) error {
	var kind i18n.Message
	var as string
	switch ext {
	case ".doc":
		kind, as = "an old Word document", ".docx"
	case ".rtf":
		kind, as = "a Rich Text document", ".docx"
	case ".pages":
		kind, as = "a Pages document", ".docx"
	case ".xls":
		kind, as = "an old Excel workbook", ".xlsx"
	case ".xlsb":
		kind, as = "a binary Excel workbook", ".xlsx"
	case ".numbers":
		kind, as = "a Numbers spreadsheet", ".xlsx"
	case ".ppt":
		kind, as = "an old PowerPoint presentation", ".pptx"
	case ".key":
		kind, as = "a Keynote presentation", ".pptx"
	case ".msg":
		return i18n.New("it is an Outlook message (.msg), which cannot be read; open it and save it as .eml, HTML or text")
	case ".mobi":
		return i18n.New("it is a Kindle book, which cannot be read; use the book as EPUB or PDF")
	case ".7z", ".rar", ".gz", ".tar", ".xz", ".bz2":
		return i18n.Errorf("it is a %s archive, which cannot be read; unpack it with another program", ext)
	default:
		return nil
	}
	return i18n.Errorf("it is %s (%s), which cannot be read; open it and save it as %s", kind, ext, as)
}
