//go:build unix

package chromium

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const shellEntry = "chrome-headless-shell-linux64/chrome-headless-shell"

// bareMachine has no browser, and only its own /bin in PATH.
func bareMachine(t *testing.T, distribution string) machine {
	root := t.TempDir()
	t.Setenv("PATH", root+"/bin")
	t.Setenv("HOME", root+"/home")
	t.Setenv("JINK_BROWSER", "")
	m := machine{os: "linux", arch: "amd64", root: root, cache: root + "/cache"}
	put(t, m, "/etc/os-release", "NAME=Some\nID="+distribution+"\n")
	return m
}

func put(t *testing.T, m machine, path, content string) string {
	t.Helper()
	path = m.root + path
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o755)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFindPrefers(t *testing.T) {
	m := bareMachine(t, "debian")
	if _, err := m.find(false); !errors.Is(err, ErrNotFound) {
		t.Fatalf("find = %v", err)
	}
	var headed string
	// Each is better than all before it.
	for _, place := range []string{
		"/bin/microsoft-edge", "/bin/chromium", "/usr/lib/chromium/chromium", "/bin/google-chrome",
		"/cache/" + shellEntry, "/bin/chromium-headless-shell", "/usr/lib/chromium/chromium-headless-shell",
	} {
		want := put(t, m, place, "")
		if !strings.Contains(place, "shell") {
			headed = want
		}
		if got, err := m.find(false); got != want {
			t.Errorf("find = %q, %v, want %q", got, err, want)
		}
		if got, err := m.find(true); got != headed {
			t.Errorf("headed find = %q, %v, want %q", got, err, headed)
		}
	}
	t.Setenv("JINK_BROWSER", "microsoft-edge")
	if got, err := m.find(false); got != m.root+"/bin/microsoft-edge" {
		t.Errorf("find = %q, %v", got, err)
	}
	t.Setenv("JINK_BROWSER", m.root+"/gone")
	if _, err := m.find(false); err == nil || errors.Is(err, ErrNotFound) {
		t.Errorf("a wrong JINK_BROWSER gave %v", err)
	}
}

func TestFindOnOtherSystems(t *testing.T) {
	for system, place := range map[string]string{
		"darwin":  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"windows": "/Programs/Microsoft/Edge/Application/msedge.exe",
	} {
		m := bareMachine(t, "")
		m.os = system
		t.Setenv("ProgramFiles(x86)", m.root+"/Programs")
		want := put(t, m, place, "")
		if got, err := m.find(false); got != want {
			t.Errorf("%s: find = %q, %v", system, got, err)
		}
	}
}

type entry struct {
	name, content string
	mode          fs.FileMode
}

var workingShell = entry{shellEntry, "#!/bin/sh\n", 0o755}

func zipOf(t *testing.T, entries ...entry) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name}
		header.SetMode(e.mode)
		file, err := w.CreateHeader(header)
		if err == nil {
			_, err = io.WriteString(file, e.content)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

// serve stands in for Chrome for Testing, and returns the URL of its index.
func serve(t *testing.T, archive []byte) string {
	mux := http.NewServeMux()
	mux.HandleFunc("/index.json", func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, `{"timestamp": "2025-01-23T22:09:14.017Z", "channels": {
			"Beta": {"channel": "Beta", "version": "2.0", "downloads": {"chrome-headless-shell": [{"platform": "linux64", "url": "%[1]s/beta.zip"}]}},
			"Stable": {"channel": "Stable", "version": "1.0", "revision": "1", "downloads": {
				"chrome": [{"platform": "linux64", "url": "%[1]s/chrome.zip"}],
				"chrome-headless-shell": [{"platform": "mac-x64", "url": "%[1]s/mac.zip"}, {"platform": "linux64", "url": "%[1]s/shell.zip"}]}}}}`,
			"http://"+r.Host)
	})
	mux.HandleFunc("/shell.zip", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(archive) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL + "/index.json"
}

func TestInstallDownloadsOnUbuntu(t *testing.T) {
	m := bareMachine(t, "ubuntu")
	m.superuser, m.index = true, serve(t, zipOf(t, workingShell))
	put(t, m, "/bin/chromium-browser", "the launcher of a missing snap")
	var progress strings.Builder
	if got, err := m.install(t.Context(), &progress); got != m.cache+"/"+shellEntry || !strings.HasPrefix(progress.String(), "Downloading") {
		t.Fatalf("install = %q, %v, after %q", got, err, &progress)
	}
	if left, _ := os.ReadDir(m.cache); len(left) != 1 {
		t.Errorf("the cache holds %v", left)
	}
	progress.Reset()
	if _, err := m.install(t.Context(), &progress); err != nil || progress.Len() > 0 {
		t.Errorf("a second install gave %v, after %q", err, &progress)
	}
}

func TestBadDownloadsLeaveNothing(t *testing.T) {
	whole := zipOf(t, workingShell)
	for name, archive := range map[string][]byte{
		"cut short":      whole[:len(whole)/2],
		"corrupt":        bytes.Replace(whole, []byte("/bin/sh"), []byte("/bin/sx"), 1),
		"no browser":     zipOf(t, entry{"README", "", 0o644}),
		"escaping entry": zipOf(t, workingShell, entry{"../../outside", "", 0o644}),
		"symbolic link":  zipOf(t, workingShell, entry{"link", "..", fs.ModeSymlink}),
	} {
		m := bareMachine(t, "ubuntu")
		m.index = serve(t, archive)
		_, err := m.install(t.Context(), io.Discard)
		if left, _ := os.ReadDir(m.cache); err == nil || len(left) > 0 {
			t.Errorf("%s: install = %v, leaving %v", name, err, left)
		}
	}
}

func TestInstallSaysWhyItCannot(t *testing.T) {
	m := bareMachine(t, "ubuntu")
	m.index = serve(t, zipOf(t, entry{shellEntry, "#!/bin/sh\necho libnss3.so is missing; exit 127", 0o755}))
	missing, exotic := m, m
	missing.index, exotic.arch = m.index+".gone", "riscv64"
	for _, test := range []struct {
		machine machine
		want    string
	}{{missing, "404"}, {exotic, "no build for linux/riscv64"}, {m, "libnss3.so"}} {
		if _, err := test.machine.install(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("install = %v, want %q", err, test.want)
		}
	}
}

func TestInstallUsesThePackageManagerWhereItMay(t *testing.T) {
	const shell = "/usr/lib/chromium/chromium-headless-shell"
	for name, test := range map[string]struct {
		superuser       bool
		sudo, apt, want string
	}{
		"as root":              {true, "exit 1", "", shell},
		"with sudo":            {false, `shift; [ "$1" = true ] || exec "$@"`, "", shell},
		"with a password":      {false, "exit 1", "", "/cache/" + shellEntry},
		"when the mirror errs": {true, "exit 1", "exit 100", "/cache/" + shellEntry},
	} {
		m := bareMachine(t, "debian")
		m.superuser, m.index = test.superuser, serve(t, zipOf(t, workingShell))
		packaged := put(t, m, "/usr/lib/chromium/packaged", "")
		put(t, m, "/bin/sudo", "#!/bin/sh\n"+test.sudo)
		put(t, m, "/bin/env", "#!/bin/sh\nshift; exec \"$@\"")
		put(t, m, "/bin/apt-get", fmt.Sprintf("#!/bin/sh\n%s\ncase \"$*\" in *install*headless-shell) /bin/mv %q %q; esac", test.apt, packaged, m.root+shell))
		if got, err := m.install(t.Context(), io.Discard); got != m.root+test.want {
			t.Errorf("%s: install = %q, %v", name, got, err)
		}
	}
}
