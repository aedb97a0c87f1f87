package python

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
)

func TestNothingRunsBetweenCalls(t *testing.T) {
	t.Parallel()
	b := newBench(t, nil)
	must(t, syscall.Mkfifo(b.path("pipe"), 0o600))
	pipe, err := os.OpenFile(b.path("pipe"), os.O_RDWR, 0)
	must(t, err)
	defer pipe.Close()
	b.run("import subprocess\nchild = subprocess.Popen(['head', '-c', '1', 'pipe'])")
	_, err = pipe.WriteString("A")
	must(t, err)
	expect.Equal(t, true, b.kernel.paused)
	expect.Equal(t, "A0\n", b.run("child.wait()").Output) // what it had printed between the calls would be lost
}

func TestWhatLeavesTheWorkspaceIsOutOfReach(t *testing.T) {
	t.Parallel()
	const moved = "was moved, replaced or deleted while Python had it open"
	for holding, cause := range map[string]string{
		"held = open('d/a', 'a')":                           moved,
		"held = os.scandir('d')":                            moved,
		"held = subprocess.Popen(['sleep', '99'], cwd='d')": moved,
		"held = mmap.mmap(os.open('d/a', os.O_RDWR), 0)":    "mapped for writing",
		"with open('d/a') as f: held = socket.socketpair(); held[0].sendmsg([b'x'], " +
			"[(socket.SOL_SOCKET, socket.SCM_RIGHTS, f.fileno().to_bytes(4, sys.byteorder))])": "waiting in a socket",
		"held = open('stays'); os.chdir('d'); open('a').read()": "",
	} {
		b := newBench(t, disktest.Files{"d/a": "A", "stays": ""})
		first := b.run("import mmap, os, socket, subprocess, sys\n" + holding)
		expect.Equal(t, []any{holding, true, b.kernel == nil}, []any{holding, first.OK, strings.Contains(notes(first), "It was ended")})
		must(t, os.Rename(b.path("d"), disktest.Dir(t, nil)+"/d"))
		got := b.run("held")
		expect.Equal(t, []any{holding, cause == ""}, []any{holding, got.OK})
		expect.Contains(t, notes(got), cause)
	}
}

func TestAForkIsNoSecondKernel(t *testing.T) {
	t.Parallel()
	b := newBench(t, nil)
	expect.Equal(t, "", b.run("import os\npid = os.fork()\nif pid: os.waitpid(pid, 0)").Output)
	expect.Equal(t, "True\n", b.run("pid > 0").Output)
}

func TestAnEndlessAllocationEndsOnlyPython(t *testing.T) {
	t.Parallel()
	b := newBench(t, nil)
	b.job.Bounds.Memory = 64 << 20
	b.run("n = 1")
	expect.Contains(t, b.run("import time\nheld = []\nwhile True: held.append(b'x' * 2**22); time.sleep(len(held) / 1000)").Ending, "of memory")
	expect.Equal(t, "[Variables carried over: n]\n1\n", b.run("n").Output)
}
