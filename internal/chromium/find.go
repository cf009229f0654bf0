// Package chromium finds a browser on this machine, or installs one.
package chromium

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// ErrNotFound says that no browser is installed where jink looks.
var ErrNotFound = errors.New("found no Chrome, Chromium or Edge")

// Find returns the path of the browser that JINK_BROWSER names, or else of a
// headless shell, Chrome, Chromium or Edge, in that order. It runs no process.
func Find() (path string, err error) { return thisMachine().find(false) }

// FindHeaded is Find for a browser that can show a window: no headless shell.
func FindHeaded() (path string, err error) { return thisMachine().find(true) }

// machine is where browsers are looked for and installed.
type machine struct {
	os, arch string
	// root is put before the system's absolute paths.
	root string
	// cache holds downloaded browsers. It is empty for a user with no home.
	cache string
	// index is the URL of Chrome for Testing's list of downloads.
	index     string
	superuser bool
}

func thisMachine() machine {
	m := machine{os: runtime.GOOS, arch: runtime.GOARCH, index: downloadIndex, superuser: os.Geteuid() == 0}
	if dir, err := os.UserCacheDir(); err == nil {
		m.cache = filepath.Join(dir, "jink", "browsers")
	}
	return m
}

func (m machine) find(headed bool) (string, error) {
	if named := os.Getenv("JINK_BROWSER"); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("JINK_BROWSER does not name a browser that can be run: %w", err)
		}
		return path, nil
	}
	places := m.browsers()
	if !headed {
		places = append(m.shells(), places...)
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil && !m.snapStub(path) {
			return path, nil
		}
	}
	if headed {
		return "", fmt.Errorf("%w that can show a window; install one, or name it with --browser or JINK_BROWSER", ErrNotFound)
	}
	return "", fmt.Errorf("%w; run `jink browser install`, or name one with --browser or JINK_BROWSER", ErrNotFound)
}

// shells lists paths, and names to look up in PATH. A distribution's real
// binary comes before its launcher script, which takes some 25 ms.
func (m machine) shells() []string {
	return slices.Concat(
		m.system("/usr/lib/chromium/chromium-headless-shell", "/usr/lib64/chromium-browser/headless_shell"),
		[]string{"chrome-headless-shell", "chromium-headless-shell", "headless-shell", m.cached()},
	)
}

func (m machine) browsers() []string {
	var places []string
	switch m.os {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			inside := filepath.Join("/Applications", app+".app", "Contents", "MacOS", app)
			places = append(places, m.root+inside, filepath.Join(os.Getenv("HOME"), inside))
		}
		places = append(places, "google-chrome", "chromium")
	case "windows":
		for _, app := range []string{"Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if dir := os.Getenv(variable); dir != "" {
					places = append(places, filepath.Join(dir, app))
				}
			}
		}
		places = append(places, "chrome", "chromium", "msedge")
	default:
		places = slices.Concat(
			m.system("/opt/google/chrome/chrome"), []string{"google-chrome-stable", "google-chrome", "chrome"},
			m.system("/usr/lib/chromium/chromium", "/usr/lib64/chromium-browser/chromium-browser"), []string{"chromium", "chromium-browser"},
			m.system("/opt/microsoft/msedge/msedge"), []string{"microsoft-edge-stable", "microsoft-edge"},
		)
	}
	return places
}

func (m machine) system(paths ...string) []string {
	for i := range paths {
		paths[i] = m.root + paths[i]
	}
	return paths
}

// snapStub reports whether path is Ubuntu's launcher for a snap that is not there.
func (m machine) snapStub(path string) bool {
	if filepath.Base(path) != "chromium-browser" || m.distribution() != "ubuntu" {
		return false
	}
	_, err := os.Stat(m.root + "/snap/bin/chromium")
	return err != nil
}
