package textedit

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

func TestAnEncodingIsGuessedAndNamed(t *testing.T) {
	late := strings.Repeat("plain,1\n", guessSize/4)
	for _, c := range []struct {
		name  string
		body  encoding.Encoding
		texts []string
	}{
		{"Windows-1252", charmap.Windows1252, []string{
			"café\n", "Datum;Empfänger;Betrag\n01.03.2026;Müller GmbH;-12,50 €\n", "Ort;Größe\nKöln;1\n", "item,price\nTea,£3.50\n",
			"I’m in, we’re late, don’t go\n", "DESCRIÇÃO;VALOR\nAÇÃO;1\n", "Temp 20°C ± 2\n", late + "Zoë,4\n",
			"20 °C,5 µg\n", "Descrição,Preço\nAções,1\n", "«Oui» — “x”\n",
		}},
		{"GBK", simplifiedchinese.GBK, []string{
			"姓名,金额\n张三,100\n", "你好，世界\n", "name,city\nAnn,北京\nBob,上海\n", "供应商,金额\n鑫源商贸,10\n", late + "北京,上海\n",
			strings.Repeat("会议纪要", guessSize/4), "id,name\n1,王伟\n", "name,amount\n咖啡,3.5\n茶,2\n",
		}},
		{"Shift-JIS", japanese.ShiftJIS, []string{
			"名前,金額\n田中,100\n鈴木,200\n", "氏名,部署\n髙橋一郎,営業部\n山田太郎,経理部\n", "日付,内容,金額\n2026/1/5,ﾌﾘｺﾐ ﾔﾏﾀﾞ,1000\n",
			"会議は月曜日の十時からです。\n", "city,n\n東京,1\n大阪,2\n", "品名,価格\nりんご,100\n", "name,v\nｺｰﾋｰ,1\nﾊﾟﾝ,2\n",
		}},
		{"Big5", traditionalchinese.Big5, []string{"姓名,金額\n張三,100\n李四,200\n"}},
		{"UTF-16 LE", utf16Little, []string{"name,amount\r\nZoë,3\r\n"}},
		{"UTF-16 BE", utf16Big, []string{"name,amount\r\nZoë,3\r\n"}},
		{"", encoding.Nop, []string{"plain\n", "联通\n", late + "é\n", "é" + strings.Repeat("中", guessSize)}},
	} {
		for _, text := range c.texts {
			data, err := c.body.NewEncoder().Bytes([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			r, err := Open(iotest.HalfReader(bytes.NewReader(data)), "")
			if err != nil {
				t.Fatal(err)
			}
			got, err := io.ReadAll(r)
			if string(got) != text || err != nil || r.Guessed() != c.name || r.format != formatOf(data) {
				t.Errorf("%s %.30q: got %.30q as %q, %v", c.name, text, got, r.Guessed(), err)
			}
		}
	}
}

func TestANamedEncodingYieldsOnlyToAMark(t *testing.T) {
	for data, want := range map[string]string{"\xe8\xec\xff": "имя", "\uFEFFимя": "имя"} {
		r, err := Open(strings.NewReader(data), "Windows-1251")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(r); string(got) != want || err != nil || r.Guessed() != "" {
			t.Errorf("%q: got %q, %v", data, got, err)
		}
	}
	if _, err := Open(strings.NewReader("a"), "ansi"); err == nil || !strings.Contains(err.Error(), "such as utf-8") {
		t.Errorf("got %v", err)
	}
}

func TestLinesComeWithTheirCaveat(t *testing.T) {
	for _, c := range []struct{ data, text, note string }{
		{"caf\xe9\n", "café\n", "read as Windows-1252, which is a guess"},
		{"会议纪要如下\n\xe4\xb8\n", "会议纪要如下\n\uFFFD\n", "not UTF-8"},
		{"\uFEFFcaf\xe9\n", "caf\uFFFD\n", "not UTF-8"},
	} {
		got, err := ReadLines(strings.NewReader(c.data), 0, 0, 0)
		if err != nil || got.Text != c.text || !strings.Contains(got.Note, c.note) {
			t.Errorf("%q: got %+v, %v", c.data, got, err)
		}
	}
}
