package i18n

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func inChinese(t *testing.T) {
	Use(Chinese)
	t.Cleanup(func() { Use(English) })
}

func TestErrorsAreEnglishUntilExplained(t *testing.T) {
	early := New("it is damaged")
	inChinese(t)
	missing := filepath.Join(t.TempDir(), "a")
	_, notThere := os.Open(missing)
	for _, c := range []struct {
		err              error
		english, chinese string
	}{
		{early, "it is damaged", "它已损坏"},
		{Errorf("cannot open %s: %w", "a", early), "cannot open a: it is damaged", "无法打开 a：它已损坏"},
		{Errorf("cannot open %s: %w", Message("Reports"), fs.ErrPermission), "cannot open Reports: permission denied", "无法打开 报告：没有权限"},
		{errors.Join(early, fs.ErrExist), "it is damaged\nfile already exists", "它已损坏\n文件已存在"},
		{fmt.Errorf("sqlite: %w", early), "sqlite: it is damaged", "sqlite: 它已损坏"},
		{notThere, notThere.Error(), missing + "：文件或文件夹不存在"},
		{errors.New("it is damaged"), "it is damaged", "it is damaged"}, // another program's words are never looked up
	} {
		if english, chinese := c.err.Error(), Explain(c.err); english != c.english || chinese != c.chinese {
			t.Errorf("got %q and %q, want %q and %q", english, chinese, c.english, c.chinese)
		}
	}
	if !errors.Is(Errorf("cannot open %s: %w", "a", early), early) {
		t.Error("the cause is lost")
	}
}

func TestClosestLanguage(t *testing.T) {
	for _, c := range []struct {
		wanted []string
		want   string
	}{
		{nil, English},
		{[]string{"", "zh_CN.UTF-8"}, Chinese},
		{[]string{"de-DE", "zh-Hans-SG", "en-US"}, Chinese},
		{[]string{"en-GB", "zh-CN"}, English},
		{[]string{"C"}, English},
	} {
		if got := closest(c.wanted); got != c.want {
			t.Errorf("%q gives %s", c.wanted, got)
		}
	}
}

func TestTheUserIsSparedWhatIsForTheModel(t *testing.T) {
	err := Errorf("cannot read: %w", Errorf("it is locked%s", ForModel("; set password")))
	if user, model := Explain(err), err.Error(); user != "cannot read: it is locked" || model != user+"; set password" {
		t.Errorf("the user reads %q, and the model %q", user, model)
	}
}
