package gaia

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
)

var must = disktest.Must

// metadata has questions of the test's own, in the layout of the data set.
const metadata = `{"task_id": "aa-1", "Question": "What is six times seven?", "Level": 1, "Final answer": "42", "file_name": "", "Annotator Metadata": {"Steps": "Multiply."}}
{"task_id": "bb-2", "Question": "Which fruit does the note name?", "Level": 2, "Final answer": "quince", "file_name": "bb-2.txt"}
{"task_id": "cc-3", "Question": "Which letters follow a?", "Level": 3, "Final answer": "b, c", "file_name": ""}
`

func folderWith(t *testing.T, metadata string) string {
	return disktest.Dir(t, disktest.Files{metadataName: metadata, "bb-2.txt": "A quince."})
}

func load(t *testing.T, folder string) Split {
	split, err := Load(folder)
	must(t, err)
	return split
}

func TestEverySpellingGivesTheSameQuestions(t *testing.T) {
	want := []Question{
		{"aa-1", "What is six times seven?", 1, "42", ""},
		{"bb-2", "Which fruit does the note name?", 2, "quince", "bb-2.txt"},
		{"cc-3", "Which letters follow a?", 3, "b, c", ""},
	}
	for _, text := range []string{
		metadata,
		strings.ReplaceAll(metadata, "\n", "\r"),
		"\uFEFF" + strings.ReplaceAll(metadata, "\n", "\r\n \r\n"),
		strings.NewReplacer(`: 1,`, `: "1",`, `: 2,`, `: 2.0,`, `"42"`, `42`, `: ""`, `: null`, "Question", "question").Replace(strings.TrimSpace(metadata)),
		`{"task_id": "0-0-0-0-0", "Question": "", "Level": 0}` + "\n" + metadata,
	} {
		expect.Equal(t, want, load(t, folderWith(t, text)).Questions)
	}
}

func TestLayouts(t *testing.T) {
	root := disktest.Dir(t, disktest.Files{
		"2023/validation/metadata.jsonl": metadata, "2023/validation/metadata.parquet": "PAR1", "2023/test/metadata.parquet": "PAR1",
	})
	for _, below := range []string{"", "2023", "2023/validation", "2023/validation/metadata.jsonl"} {
		expect.Equal(t, filepath.Join(root, "2023", "validation"), load(t, filepath.Join(root, below)).Folder)
	}
	_, err := Load(filepath.Join(root, "2023", "test"))
	expect.Error(t, err, "does not read Parquet", conversion)
	_, err = Load(filepath.Join(root, "2024"))
	expect.Error(t, err, "There is no metadata.jsonl")

	manual, err := os.ReadFile("../../docs/gaia.md")
	must(t, err)
	expect.Contains(t, string(manual), conversion)
}

func TestBadMetadataIsRefusedByItsLine(t *testing.T) {
	for _, c := range [][3]string{
		{metadata, "\n", "it has no questions"},
		{metadata, pointerStart + "github.com/spec/v1\n", "git lfs pull"},
		{`"bb-2.txt"}`, `"bb-2.txt"`, "line 2: it is not one whole JSON object"},
		{`"quince"`, `["quince"]`, "line 2: Final answer is neither a string nor a number"},
		{`"task_id": "bb-2"`, `"id": "bb-2"`, "line 2: it lacks task_id"},
		{`"cc-3"`, `"aa-1"`, `line 3: an earlier one has the id "aa-1"`},
		{`: 2,`, `: "two",`, "line 2: Level must be"},
		{`"quince"`, `""`, "line 2: either all questions have"},
		{`: 2,`, `: 1.5,`, "line 2: Level must be"},
		{"bb-2.txt", "../bb-2.txt", "line 2: file_name must be"},
		{"bb-2.txt", `..\\bb-2.txt`, "line 2: file_name must be"},
		{"bb-2.txt", "/bb-2.txt", "line 2: file_name must be"},
		{"bb-2.txt", "C:bb-2.txt", "line 2: file_name must be"},
		{"bb-2.txt", "..", "line 2: file_name must be"},
	} {
		_, err := Load(folderWith(t, strings.Replace(metadata, c[0], c[1], 1)))
		expect.Error(t, err, c[2])
		expect.Lacks(t, err.Error(), "fruit", "quince")
	}
}

func TestChoose(t *testing.T) {
	split := load(t, folderWith(t, metadata))
	for want, choice := range map[string]Choice{
		"aa-1 bb-2 cc-3 ": {}, "aa-1 bb-2 ": {Levels: []int{2, 1}, Limit: 5}, "bb-2 ": {Levels: []int{2, 3}, Limit: 1}, "aa-1 cc-3 ": {Only: []string{"CC", "aa-1"}},
	} {
		chosen, err := split.Choose(choice)
		must(t, err)
		var ids strings.Builder
		for _, q := range chosen.Questions {
			ids.WriteString(q.ID + " ")
		}
		expect.Equal(t, want, ids.String())
	}
	_, err := split.Choose(Choice{Levels: []int{1}, Only: []string{"aa", "cc"}})
	expect.Error(t, err, `begins with "cc"`)
	split.Questions = split.Questions[:2]
	_, err = split.Choose(Choice{Levels: []int{3}})
	expect.Error(t, err, "no question of the chosen levels")

	disktest.Write(t, split.Folder, disktest.Files{"bb-2.txt": pointerStart + "github.com/spec/v1\n"})
	_, err = split.Choose(Choice{})
	expect.Error(t, err, "bb-2.txt", "git lfs pull")
	must(t, os.Remove(filepath.Join(split.Folder, "bb-2.txt")))
	_, err = split.Choose(Choice{})
	expect.Error(t, err, "bb-2.txt", "no such file")
}

func TestALinkLeadsOnlyIntoTheCacheOfTheDataSet(t *testing.T) {
	const folder = "gaia/snapshots/main/2023/validation"
	root := disktest.Dir(t, disktest.Files{folder + "/metadata.jsonl": metadata, "gaia/blobs/1f": "A quince.", "blobs/private": "No."})
	disktest.Symlink(t, filepath.Join(root, "gaia/blobs/1f"), filepath.Join(root, folder, "bb-2.txt"))
	disktest.Symlink(t, filepath.Join(root, "blobs/private"), filepath.Join(root, folder, "out.txt"))
	split := load(t, filepath.Join(root, folder))
	file, err := split.openAttachment(split.Questions[1])
	must(t, err)
	defer file.Close()
	content, err := io.ReadAll(file)
	must(t, err)
	expect.Equal(t, "A quince.", string(content))
	expect.Error(t, split.checkAttachment(Question{File: "out.txt"}), "leads out of the data set")
}
