// Package leftovers finds what a browser has left behind on Linux. It is for tests only.
package leftovers

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Processes returns the command lines of the live processes that name folder in theirs.
func Processes(folder string) (commands []string) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if command, _ := os.ReadFile(path); bytes.Contains(command, []byte(folder)) {
			commands = append(commands, string(bytes.ReplaceAll(command, []byte{0}, []byte(" "))))
		}
	}
	return commands
}

// WantNone fails the test unless folder comes to be empty or gone, with no process that names it.
func WantNone(t testing.TB, folder string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		files, _ := os.ReadDir(folder)
		processes := Processes(folder)
		if len(files)+len(processes) == 0 {
			return
		}
		if time.Now().After(deadline) {
			t.Errorf("left behind in %s: the files %v and the processes %.200q", folder, files, processes)
			return
		}
	}
}
