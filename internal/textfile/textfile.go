// Package textfile reads the text files that people bring.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// LineError is a fault on one line of a file. It never quotes the line, which may hold a secret.
type LineError struct {
	Line    int
	Message string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Read returns a file of up to that many megabytes in UTF-8, from whichever encoding its byte order mark names.
// Text in any other encoding comes back as it is, with a *LineError.
func Read(path string, megabytes int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadFrom(file, megabytes)
}

// ReadFrom is Read for a file that is open.
func ReadFrom(file io.Reader, megabytes int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), int64(megabytes)<<20+1))
	if err != nil {
		return nil, err
	}
	if len(data) > megabytes<<20 {
		return nil, fmt.Errorf("the file is over %d MB", megabytes)
	}
	number := 0
	for line := range bytes.Lines(data) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return data, &LineError{number, "this line is not UTF-8; save the file as UTF-8"}
		}
	}
	return data, nil
}
