package chromium

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Install returns the browser that Find finds, first getting one if there is
// none: from the system's package manager where that needs no password, else
// from Chrome for Testing into the user's cache. It tells progress what it does.
func Install(ctx context.Context, progress io.Writer) (path string, err error) {
	return thisMachine().install(ctx, progress)
}

func (m machine) install(ctx context.Context, progress io.Writer) (string, error) {
	if path, err := m.find(false); !errors.Is(err, ErrNotFound) {
		return path, err
	}
	if commands := m.packageCommands(ctx); len(commands) > 0 {
		say(progress, "No browser found. Installing Chromium with the system's package manager.")
		path, err := m.installPackages(ctx, commands, progress)
		if err == nil || ctx.Err() != nil {
			return path, err
		}
		say(progress, "That did not work: %v", err)
	}
	path, err := m.download(ctx, progress)
	if err != nil {
		return "", fmt.Errorf("getting Chrome for Testing: %w; install Chrome, Chromium or Edge yourself, or set JINK_BROWSER", err)
	}
	// The archive brings no system libraries, and a bare Linux lacks some.
	if output, err := exec.CommandContext(ctx, path, "--version").CombinedOutput(); err != nil && m.os == "linux" {
		return "", fmt.Errorf("%s is downloaded but does not start (%w); install the system libraries that it needs: %s", path, err, output)
	}
	return path, nil
}

// packageCommands returns the commands that install Chromium here, or none. On
// Ubuntu there are none, because its package only points at a snap.
func (m machine) packageCommands(ctx context.Context) [][]string {
	var commands [][]string
	switch m.distribution() {
	case "debian":
		apt := []string{"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"}
		commands = [][]string{
			slices.Concat(apt, []string{"update"}),
			slices.Concat(apt, []string{"install", "-y", "--no-install-recommends", "chromium", "fonts-liberation"}),
			slices.Concat(apt, []string{"install", "-y", "--no-install-recommends", "chromium-headless-shell"}),
		}
	case "fedora":
		commands = [][]string{{"dnf", "install", "-y", "chromium", "chromium-headless"}}
	case "alpine":
		commands = [][]string{{"apk", "add", "chromium"}}
	case "arch":
		commands = [][]string{{"pacman", "-S", "--noconfirm", "--needed", "chromium"}}
	}
	if m.superuser || len(commands) == 0 {
		return commands
	}
	if exec.CommandContext(ctx, "sudo", "-n", "true").Run() != nil {
		return nil
	}
	for i, command := range commands {
		commands[i] = append([]string{"sudo", "-n"}, command...)
	}
	return commands
}

// installPackages goes on past a command that fails: one stale source fails an
// update, and older releases have no headless shell. What counts is the result.
func (m machine) installPackages(ctx context.Context, commands [][]string, progress io.Writer) (string, error) {
	var failures error
	for _, command := range commands {
		say(progress, "$ %s", strings.Join(command, " "))
		cmd := exec.CommandContext(ctx, command[0], command[1:]...)
		cmd.Stdout, cmd.Stderr, cmd.WaitDelay = progress, progress, time.Second
		failures = errors.Join(failures, cmd.Run())
		if err := ctx.Err(); err != nil {
			return "", err
		}
	}
	path, err := m.find(false)
	if err != nil && failures != nil {
		return "", failures
	}
	return path, err
}

// distribution returns the ID in os-release, or "" where there is none.
func (m machine) distribution() string {
	release, _ := os.ReadFile(m.root + "/etc/os-release")
	for line := range strings.Lines(string(release)) {
		if id, ok := strings.CutPrefix(line, "ID="); ok {
			return strings.Trim(id, "\"'\n")
		}
	}
	return ""
}

func say(progress io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(progress, format+"\n", args...)
}
