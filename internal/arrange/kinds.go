package arrange

import (
	"path"
	"strings"
	"sync"

	"steward/internal/i18n"
)

const (
	pictures i18n.Message = "Pictures"
	videos   i18n.Message = "Videos"
	other    i18n.Message = "Other"

	rawExtensions = "dng cr2 cr3 nef nrw arw orf rw2 raf pef srw"
)

// typeByExtension gives the values of {type}.
var typeByExtension = sync.OnceValue(func() map[string]i18n.Message {
	byExtension := map[string]i18n.Message{}
	for _, t := range []struct {
		name       i18n.Message
		extensions string
	}{
		{pictures, "jpg jpeg jpe jfif png gif webp bmp tif tiff heic heif hif avif jxl svg psd ico " + rawExtensions},
		{videos, "mp4 mov m4v 3gp avi mkv webm wmv mpg mpeg mts m2ts flv"},
		{"Audio", "mp3 m4a aac wav flac ogg opus wma aiff"},
		{"Documents", "pdf doc docx odt rtf txt md pages epub mobi xps htm html eml msg"},
		{"Spreadsheets", "xls xlsx xlsm xlsb ods csv tsv numbers"},
		{"Presentations", "ppt pptx pps ppsx odp"},
		{"Archives", "zip 7z rar tar gz tgz bz2 xz zst iso"},
		{"Programs", "exe msi msix appx dmg pkg deb rpm appimage apk"},
	} {
		for extension := range strings.FieldsSeq(t.extensions) {
			byExtension[extension] = t.name
		}
	}
	return byExtension
})

// lastExtension returns "gz" for "a.tar.GZ".
func lastExtension(name string) string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
}

func typeOf(name string) i18n.Message {
	if name, known := typeByExtension()[lastExtension(name)]; known {
		return name
	}
	return other
}

func isMedia(name string) bool { return typeOf(name) == pictures || typeOf(name) == videos }

// formatOf gives one spelling to the extensions of one format.
func formatOf(name string) string {
	switch extension := lastExtension(name); extension {
	case "jpeg", "jpe", "jfif":
		return "jpg"
	case "tiff":
		return "tif"
	case "htm":
		return "html"
	default:
		return extension
	}
}

func hasFormat(name, formats string) bool {
	return strings.Contains(" "+formats+" ", " "+formatOf(name)+" ")
}

// A role is the part that a file can play among those of one shot. The lowest leads them.
type role int

const (
	developed role = iota
	raw
	clip // of a Live Photo
	single
	sidecar // edits or metadata, which mean nothing without their photo
)

func roleOf(name string) role {
	switch {
	case hasFormat(name, "jpg heic heif hif"):
		return developed
	case hasFormat(name, rawExtensions):
		return raw
	case hasFormat(name, "mov mp4"):
		return clip
	case hasFormat(name, "xmp aae thm pp3 dop"), hasFormat(name, "json") && isMedia(strings.TrimSuffix(name, path.Ext(name))):
		return sidecar
	}
	return single
}

// splitName cuts a name before all that must be kept of its end: ".jpg", ".tar.gz" or ".CR2.xmp".
// What follows the dot in "Mr. Smith" or "minutes 17.05.2024" is no extension.
func splitName(name string) (stem, suffix string) {
	const longest = len(".properties")
	suffix = path.Ext(name)
	if len(suffix) > longest || strings.Contains(suffix, " ") || strings.Trim(suffix, ".0123456789") == "" && !isPart(suffix) {
		return name, ""
	}
	stem = strings.TrimSuffix(name, suffix)
	if hasFormat(stem, "tar") || roleOf(name) == sidecar && isMedia(stem) || isPart(suffix) && typeOf(stem) != other {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	return stem, name[len(stem):]
}

// isPart is true of the ".001" of an archive in several parts.
func isPart(suffix string) bool { return len(suffix) == len(".001") && strings.HasPrefix(suffix, ".0") }
