package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const agentBrowserVersion = "0.41.2"

// tools are the programs that the suites run.
type tools struct {
	// scripts is the folder of the peers' Python.
	scripts                              string
	jink, python, chromedp, agentBrowser string
	hasJevRa                             bool
	versions                             []string
}

// install builds jink and gets the peers, all under bin/bench.
func install(ctx context.Context) (*tools, error) {
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	home, scripts := filepath.Join(root, "bin", "bench"), filepath.Join(root, "bench", "peers")
	if _, err := os.Stat(scripts); err != nil {
		return nil, errors.New("run this from the repository's root")
	}
	platform := runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	t := &tools{
		scripts: scripts, jink: filepath.Join(home, "jink"), chromedp: filepath.Join(home, "chromedp"),
		python:       filepath.Join(home, "venv", "bin", "python"),
		agentBrowser: filepath.Join(home, "npm", "node_modules", "agent-browser", "bin", "agent-browser-"+platform),
	}
	err = errors.Join(
		execute(ctx, "env", "CGO_ENABLED=0", "go", "build", "-trimpath", "-o", t.jink, "./cmd/jink"),
		execute(ctx, "go", "build", "-C", filepath.Join(scripts, "chromedp"), "-o", t.chromedp, "."),
		t.installPython(ctx, home),
		installOnce(filepath.Join(home, "npm"), agentBrowserVersion, func(dir string) error {
			err := execute(ctx, "npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", "agent-browser@"+agentBrowserVersion)
			return errors.Join(err, os.Chmod(t.agentBrowser, 0o755))
		}),
	)
	if err != nil {
		return nil, fmt.Errorf("cannot install the peers, which need npm and Python 3.10 or later: %w", err)
	}
	return t, t.readVersions(ctx)
}

func (t *tools) installPython(ctx context.Context, home string) error {
	requirements := filepath.Join(t.scripts, "requirements.txt")
	direct, err := os.ReadFile(requirements)
	if err != nil {
		return err
	}
	indirect, err := os.ReadFile(filepath.Join(t.scripts, "constraints.txt"))
	if err != nil {
		return err
	}
	return installOnce(filepath.Join(home, "venv"), string(direct)+string(indirect), func(dir string) error {
		if err := makeEnvironment(ctx, dir); err != nil {
			return err
		}
		return execute(ctx, t.python, "-m", "pip", "install", "--quiet", "--requirement", requirements)
	})
}

// makeEnvironment prefers a Python that is new enough for jev-ra.
func makeEnvironment(ctx context.Context, dir string) error {
	for _, python := range []string{"python3.13", "python3.14", "python3.12"} {
		// Finding the name is not enough: a version manager keeps stubs that fail.
		if execute(ctx, python, "-c", "import ensurepip") == nil {
			return execute(ctx, python, "-m", "venv", dir)
		}
	}
	if _, err := exec.LookPath("micromamba"); err == nil {
		return execute(ctx, "micromamba", "create", "-q", "-y", "-p", dir, "-c", "conda-forge", "python=3.13", "pip")
	}
	return execute(ctx, "python3", "-m", "venv", dir)
}

// installOnce fills dir afresh, unless it was last filled from the same pins.
func installOnce(dir, pins string, fill func(dir string) error) error {
	stamp := filepath.Join(dir, fmt.Sprintf(".installed-%x", sha256.Sum256([]byte(pins))))
	if _, err := os.Stat(stamp); err == nil {
		return nil
	}
	log.Printf("installing into %s", dir)
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := fill(dir); err != nil {
		return err
	}
	return os.WriteFile(stamp, nil, 0o644)
}

func (t *tools) readVersions(ctx context.Context) error {
	frozen, err := output(exec.CommandContext(ctx, t.python, "-m", "pip", "freeze"))
	if err != nil {
		return err
	}
	for line := range strings.FieldsSeq(frozen) {
		if name, version, _ := strings.Cut(line, "=="); name == "playwright" || name == "jev-ra" {
			t.versions = append(t.versions, name+" "+version+" (Python)")
			t.hasJevRa = t.hasJevRa || name == "jev-ra"
		}
	}
	if !t.hasJevRa {
		log.Print("leaving out jev-ra, which needs Python 3.12 or later")
	}
	chromedp, err := output(exec.CommandContext(ctx, "go", "list", "-C", filepath.Join(t.scripts, "chromedp"), "-m", "-f", "{{.Version}}", "github.com/chromedp/chromedp"))
	t.versions = append(t.versions, "agent-browser "+agentBrowserVersion, "chromedp "+strings.Trim(chromedp, "v\n"))
	return err
}

func execute(ctx context.Context, program string, args ...string) error {
	_, err := output(exec.CommandContext(ctx, program, args...))
	return err
}

// output runs cmd and returns its stdout. An error holds its stderr.
func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	if failed := (*exec.ExitError)(nil); errors.As(err, &failed) {
		err = fmt.Errorf("%s: %w\n%s%.500s", filepath.Base(cmd.Path), err, failed.Stderr, out)
	}
	return string(out), err
}
