// Package secret reads a secret from where the user keeps it.
package secret

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/jink/jink/internal/textfile"
)

var (
	variableName   = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)
	blankLastLines = regexp.MustCompile(`[\r\n]\s*$`)
)

// Read returns the secret that "env:VAR" or "file:PATH" names. No error quotes what may be a secret.
func Read(source string, env func(name string) string) (string, error) {
	switch kind, where, _ := strings.Cut(source, ":"); kind {
	case "env":
		if value := env(where); value != "" {
			return value, nil
		}
		if !variableName.MatchString(where) {
			where = "that it names" // env:$VAR would have put the secret here
		}
		return "", fmt.Errorf("the environment variable %s is not set", where)
	case "file":
		data, err := textfile.Read(where, 1)
		if err != nil {
			return "", err
		}
		value := blankLastLines.ReplaceAllString(string(data), "")
		if value != strings.TrimSpace(value) {
			return "", fmt.Errorf("the text in %s begins or ends with a space; remove it, or if it belongs to the secret use env:VAR", where)
		}
		return value, nil
	}
	return "", fmt.Errorf("write NAME=%s or NAME=%s; a secret on the command line shows in the process list", "env:VAR", "file:PATH")
}
