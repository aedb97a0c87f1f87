package tesseract

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"steward/internal/tesseract/tesseracttest"
)

func TestMain(m *testing.M) {
	tesseracttest.Serve()
	m.Run()
}

func TestRun(t *testing.T) {
	tesseracttest.Install(t, tesseracttest.Echo)
	t.Setenv("ANY_NAME", "a-secret")
	program, err := Find(t.Context(), []string{"", "de_AT.UTF-8"})
	if err != nil {
		t.Fatal(err)
	}
	page := image.NewRGBA(image.Rect(0, 0, 30, 20))
	got, err := program.Read(t.Context(), page)
	if err != nil || !strings.HasPrefix(got, "(60,40)") || !strings.Contains(got, "-l deu+eng") || strings.Contains(got, "a-secret") {
		t.Errorf("got %q, %v", got, err)
	}

	tesseracttest.Install(t, tesseracttest.Fail)
	if _, err := program.Read(t.Context(), page); !strings.Contains(fmt.Sprint(err), "Failed loading language") {
		t.Errorf("got %v", err)
	}
	tesseracttest.Install(t, tesseracttest.Hang)
	program.timeLimit = 50 * time.Millisecond
	if _, err := program.Read(t.Context(), page); !strings.Contains(fmt.Sprint(err), "longer than the limit") {
		t.Errorf("got %v", err)
	}
}

func TestLocate(t *testing.T) {
	empty, programs := t.TempDir(), t.TempDir()
	for _, name := range []string{"PATH", "ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"} {
		t.Setenv(name, empty)
	}
	t.Setenv(Variable, "")
	if _, err := locate(); !errors.Is(err, ErrAbsent) {
		t.Errorf("with none: got %v", err)
	}
	want := filepath.Join(programs, "Tesseract-OCR", "tesseract.exe")
	if err := errors.Join(os.Mkdir(filepath.Dir(want), 0o700), os.WriteFile(want, nil, 0o700)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ProgramFiles", programs)
	if got, err := locate(); got != want {
		t.Errorf("got %q, %v", got, err)
	}
	t.Setenv(Variable, "off")
	if _, err := locate(); !errors.Is(err, ErrAbsent) {
		t.Errorf("switched off: got %v", err)
	}
}

func TestLanguages(t *testing.T) {
	const many = "ara chi_sim chi_tra deu eng fra nor"
	for _, c := range []struct{ installed, locales, want string }{
		{"chi_sim eng", "en-US", "eng chi_sim"},
		{many, "C", "eng"},
		{many, "zh-CN fr_CA.UTF-8 de", "chi_sim fra deu"},
		{many, "zh-TW", "chi_tra eng"},
		{many, "nb-NO pt-BR", "nor eng"},
		{"ara deu fra ita", "ja", "ara deu fra"},
	} {
		if got := strings.Join(choose(strings.Fields(c.installed), strings.Fields(c.locales)), " "); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

// tableOf returns what tesseract says of columns of lines, on a page that is turned by some degrees.
func tableOf(degrees, confidence float64, columns ...[]string) string {
	var table strings.Builder
	table.WriteString("level\tpage_num\n")
	for block, lines := range columns {
		for line, text := range lines {
			for i, word := range strings.Fields(text) {
				size := complex(40, 20)
				if math.Abs(math.Sin(degrees*math.Pi/180)) > 0.5 {
					size = complex(20, 40)
				}
				at := complex(float64(1000*block+50*i), float64(30*line))*cmplx.Rect(1, degrees*math.Pi/180) + 3000 + 3000i - size/2
				fmt.Fprintf(&table, "5\t1\t%d\t1\t%d\t%d\t%.0f\t%.0f\t%.0f\t%.0f\t%f\t%s\n",
					block, line, i, real(at), imag(at), real(size), imag(size), confidence, word)
			}
		}
	}
	return table.String()
}

func TestRowsArePutTogetherHoweverThePageLies(t *testing.T) {
	for _, degrees := range []float64{0, 3, -2, 90, 180, 272} {
		got := textOf(tableOf(degrees, 90, []string{"Pot of green tea", "Two warm cheese scones", "", "Total due"}, []string{"4.50", "6.00", "-1.00", "9.50"}))
		if want := "Pot of green tea 4.50\nTwo warm cheese scones 6.00\n-1.00\nTotal due 9.50"; got != want {
			t.Errorf("at %v°: got %q", degrees, got)
		}
	}
}

func TestText(t *testing.T) {
	prose := func(word string) []string {
		return strings.Split(strings.Repeat(strings.Repeat(word+" ", 7)+"end\n", proseLines), "\n")
	}
	left, right := prose("left"), prose("right")
	for name, c := range map[string]struct{ table, want string }{
		"columns of running text": {tableOf(0, 90, left, right), strings.TrimSpace(strings.Join(left, "\n") + strings.Join(right, "\n"))},
		"Chinese":                 {tableOf(0, 90, []string{"租金 为 5000 元 。"}), "租金为 5000 元。"},
		"guesswork":               {tableOf(0, 30, []string{"nes ae oy"}), ""},
		"specks":                  {tableOf(0, 90, []string{". | ~"}), ""},
		"nothing":                 {tableOf(0, 90), ""},
	} {
		if got := textOf(c.table); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add(tableOf(3, 90, []string{"a b", "c"}, []string{"1"}))
	f.Fuzz(func(t *testing.T, table string) {
		if got := textOf(table); len(got) > len(table) {
			t.Errorf("got %q", got)
		}
	})
}
