// Package tesseracttest makes a test's own program stand in for tesseract.
package tesseracttest

import (
	"fmt"
	"image/png"
	"log"
	"os"
	"strings"
	"testing"
	"time"
)

// answerVariable is one of the few that reach the program.
const answerVariable = "TESSDATA_PREFIX"

// The answers that are no text.
const (
	Fail = "fail"
	Hang = "hang"
	// Echo gives the picture's size, the arguments and the environment.
	Echo = "echo"
)

// Install has tesseract find a line of text on every page, until the test ends. The package's tests must call [Serve].
func Install(t *testing.T, answer string) {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("STEWARD_TESSERACT", program)
	t.Setenv(answerVariable, answer)
}

// Serve acts as tesseract and exits, if the program was started as that.
func Serve() {
	switch strings.Join(os.Args[1:min(len(os.Args), 3)], " ") {
	case "--list-langs":
		fmt.Print("List of available languages in \"tessdata\" (3):\r\ndeu\r\neng\r\nosd\r\n")
	case "stdin stdout":
		read(os.Getenv(answerVariable))
	default:
		return
	}
	os.Exit(0)
}

func read(answer string) {
	page, err := png.Decode(os.Stdin)
	switch {
	case err != nil:
		log.Fatal(err)
	case answer == Fail:
		log.Fatal("Failed loading language")
	case answer == Hang:
		time.Sleep(time.Hour)
	case answer == Echo:
		answer = fmt.Sprint(page.Bounds().Size(), os.Args[1:], os.Environ())
	}
	fmt.Println("level\tpage_num\tblock_num\tpar_num\tline_num\tword_num\tleft\ttop\twidth\theight\tconf\ttext")
	for i, word := range strings.Fields(answer) {
		fmt.Printf("5\t1\t1\t1\t1\t%d\t%d\t10\t90\t20\t95.5\t%s\r\n", i+1, 100*i, word)
	}
}
