package jink_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestImportBoundaries(t *testing.T) {
	const module = "github.com/jink/jink"
	forTests := []string{"internal/standin", "internal/testsite", "internal/canary", "internal/leftovers", "internal/cloud/cloudtest", "bench"}
	under := func(path string, folders ...string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
	}
	files := 0
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "node_modules" || path == "bin" || path == ".git") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files, path = files+1, filepath.ToSlash(path)
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			ours := strings.TrimPrefix(imported, module+"/")
			for rule, broken := range map[string]bool{
				"page imports nothing of ours":                 under(path, "internal/page") && under(imported, module),
				"only browser knows the protocol":              !under(path, "internal/browser", "bench") && under(ours, "github.com/chromedp", "internal/browser/protocol"),
				"the product holds no test helper":             !under(path, forTests...) && under(ours, forTests...),
				"the loop knows no vendor":                     under(path, "internal/agent") && under(ours, "systemone", "internal/decide/hosted", "internal/decide/llm", "internal/textmodel", "internal/endpoint"),
				"deciders and guards see only data":            under(path, "internal/decide", "internal/guard", "internal/check") && under(ours, "internal/browser", "internal/operate"),
				"only the server knows the queue and database": !under(path, "internal/server", "eval", "interop") && under(ours, "github.com/riverqueue", "github.com/jackc", "modernc.org", "database/sql"),
				"the library holds no front end":               !strings.Contains(path, "/") && under(ours, "internal/server", "internal/mcp", "internal/journey", "internal/survey", "internal/shop"),
				"front ends call the public API":               under(path, "cmd", "internal/mcp", "internal/journey", "internal/survey", "internal/server", "jinktest", "examples") && under(ours, "internal/agent", "internal/browser", "internal/operate"),
			} {
				if broken {
					t.Errorf("%s imports %s, but %s", path, imported, rule)
				}
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}
