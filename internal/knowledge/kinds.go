package knowledge

import (
	"io/fs"
	"path/filepath"
	"strings"
)

// The kinds of file that are read in a folder. Some documents cannot be, but a user would miss
// them, and so they are listed with the reason. All else, such as videos, is passed over unopened.
const (
	documentKinds = " .pdf .docx .docm .dotx .xlsx .xlsm .pptx .pptm .ppsx .odt .ods .odp .epub .html .htm .xhtml .eml .mht .mhtml" +
		" .doc .rtf .xls .xlsb .ppt .msg .pages .numbers .mobi "
	textKinds = " .txt .text .md .markdown .mdx .rst .adoc .org .tex .bib .csv .tsv .json .jsonl .xml .yaml .yml .toml .ics .vcf .srt .vtt" +
		" .go .py .js .jsx .ts .tsx .java .kt .c .h .cpp .hpp .cs .rs .rb .php .swift .lua .r .sql .sh .ps1 .bat .css .vue "
)

// machineFolders hold what programs fetch or make for themselves.
const machineFolders = " node_modules __pycache__ site-packages "

func among(list, word string) bool {
	return !strings.Contains(word, " ") && strings.Contains(list, " "+strings.ToLower(word)+" ")
}

// isIgnored reports whether a name is never the user's own work, whatever its attributes.
func isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") || among(machineFolders, name)
}

// mayBeRead goes by the name alone. One with no extension may be a note, or a message.
func mayBeRead(name string) bool {
	extension := filepath.Ext(name)
	return extension == "" || among(documentKinds, extension) || among(textKinds, extension)
}

// isRead leaves out programs, and texts with nothing in them.
func isRead(info fs.FileInfo) bool {
	extension := filepath.Ext(info.Name())
	isProgram := extension == "" && info.Mode()&0o111 != 0
	return info.Mode().IsRegular() && mayBeRead(info.Name()) && !isProgram && (info.Size() > 0 || among(documentKinds, extension))
}
