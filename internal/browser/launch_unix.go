//go:build unix

package browser

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// watchdog outlives jink however jink ends: its input closes then. It gives
// Chromium a moment to save a profile, ends its process group and clears its folder.
const watchdog = `read -r _; sleep 0.3 || sleep 1; kill -s KILL -- "-$2"; sleep 0.1; rm -rf -- "$1"`

// startTied starts Chromium so that it cannot outlive this process, and returns a func that ends it.
func startTied(cmd *exec.Cmd, in, out *os.File, temporary string) (func(), error) {
	cmd.ExtraFiles = []*os.File{in, out}
	// In a group of its own, Chromium does not get the terminal's Ctrl-C, and the run can report first.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	kill := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

	dog := exec.Command("/bin/sh", "-c", watchdog, "jink-watchdog", temporary, strconv.Itoa(cmd.Process.Pid))
	dog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	leash, err := dog.StdinPipe()
	if err == nil {
		err = dog.Start()
	}
	if err != nil {
		kill()
		_ = cmd.Wait()
		return nil, err
	}
	return func() {
		kill()
		_ = dog.Process.Kill()
		_ = dog.Wait()
		_ = leash.Close()
	}, nil
}

// openExclusive opens a file that nobody else can until it is closed or this process ends.
func openExclusive(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
