package chromium

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	downloadIndex = "https://googlechromelabs.github.io/chrome-for-testing/last-known-good-versions-with-downloads.json"
	shellProduct  = "chrome-headless-shell"
	// maxBytes bounds a download, and what it unpacks to.
	maxBytes = 2 << 30
)

// platform returns Chrome for Testing's name for this kind of machine, or "".
func (m machine) platform() string {
	return map[string]string{
		"linux/amd64": "linux64", "linux/arm64": "linux-arm64",
		"darwin/amd64": "mac-x64", "darwin/arm64": "mac-arm64",
		"windows/386": "win32", "windows/amd64": "win64", "windows/arm64": "win64",
	}[m.os+"/"+m.arch]
}

// folder is the one folder in the archive, and its name in the cache.
func (m machine) folder() string { return shellProduct + "-" + m.platform() }

// program is the path of the executable within the archive.
func (m machine) program() string {
	name := shellProduct
	if m.os == "windows" {
		name += ".exe"
	}
	return filepath.Join(m.folder(), name)
}

// cached returns where the downloaded shell would be, or "".
func (m machine) cached() string {
	if m.cache == "" {
		return ""
	}
	return filepath.Join(m.cache, m.program())
}

// download puts the stable headless shell in the cache: all of it, or nothing.
func (m machine) download(ctx context.Context, progress io.Writer) (string, error) {
	if m.cache == "" {
		return "", errors.New("this user has no cache folder")
	}
	version, address, err := m.stableShell(ctx)
	if err != nil {
		return "", err
	}
	say(progress, "Downloading Chrome for Testing's headless shell %s from %s into %s", version, address, m.cache)
	if err := os.MkdirAll(m.cache, 0o755); err != nil {
		return "", err
	}
	staging, err := os.MkdirTemp(m.cache, ".download-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	unpacked := filepath.Join(staging, "unpacked")
	if err := fetchArchive(ctx, address, filepath.Join(staging, "archive.zip"), unpacked); err != nil {
		return "", err
	}
	if _, err := exec.LookPath(filepath.Join(unpacked, m.program())); err != nil {
		return "", fmt.Errorf("the archive holds no %s", m.program())
	}
	return m.moveIn(unpacked)
}

func (m machine) moveIn(unpacked string) (string, error) {
	// Another jink may have got there first.
	if path, err := exec.LookPath(m.cached()); err == nil {
		return path, nil
	}
	folder := m.folder()
	if err := os.RemoveAll(filepath.Join(m.cache, folder)); err != nil {
		return "", err
	}
	renameErr := os.Rename(filepath.Join(unpacked, folder), filepath.Join(m.cache, folder))
	path, err := exec.LookPath(m.cached())
	if err != nil {
		return "", errors.Join(renameErr, err)
	}
	return path, nil
}

func (m machine) stableShell(ctx context.Context) (version, address string, err error) {
	var index struct {
		Channels map[string]struct {
			Version   string
			Downloads map[string][]struct{ Platform, URL string }
		}
	}
	err = get(ctx, m.index, func(body io.Reader) error { return json.NewDecoder(body).Decode(&index) })
	if err != nil {
		return "", "", fmt.Errorf("reading the list of versions: %w", err)
	}
	stable := index.Channels["Stable"]
	for _, download := range stable.Downloads[shellProduct] {
		if download.Platform == m.platform() {
			return stable.Version, download.URL, nil
		}
	}
	return "", "", fmt.Errorf("there is no build for %s/%s", m.os, m.arch)
}

// fetchArchive saves the zip at address as file, and unpacks it into dir.
func fetchArchive(ctx context.Context, address, file, dir string) error {
	err := get(ctx, address, func(body io.Reader) error {
		out, err := os.Create(file)
		if err != nil {
			return err
		}
		_, err = io.Copy(out, body)
		return errors.Join(err, out.Close())
	})
	if err != nil {
		return err
	}
	archive, err := zip.OpenReader(file)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	var total uint64
	for _, entry := range archive.File {
		total += min(entry.UncompressedSize64, maxBytes)
		if !filepath.IsLocal(entry.Name) || !entry.Mode().IsRegular() && !entry.Mode().IsDir() || total >= maxBytes {
			return fmt.Errorf("the archive's entry %q is not safe to unpack", entry.Name)
		}
	}
	return os.CopyFS(dir, archive)
}

func get(ctx context.Context, address string, read func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", address, response.Status)
	}
	return read(io.LimitReader(response.Body, maxBytes))
}
