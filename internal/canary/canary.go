// Package canary holds the secret that tests type, and looks for it in what
// jink puts out. It is for tests only, and shares no code with the redactor.
package canary

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// Secret has characters that each encoding escapes, around a core that only base64 changes.
const Secret = `p@ss "<` + core + `>/w&rd`

const core = "kq7zv3x9tb2m"

// Search fails the test if the Secret shows in any of the outputs, printed or as JSON.
func Search(t testing.TB, outputs ...any) {
	t.Helper()
	signs := []string{core[:6], core[6:]}
	for shift := range 3 {
		signs = append(signs, base64.RawStdEncoding.EncodeToString([]byte(core[shift:shift+9])))
	}
	for _, output := range outputs {
		encoded, _ := json.Marshal(output)
		text := fmt.Sprintf("%+v %s", output, encoded)
		for _, sign := range signs {
			if at := strings.Index(strings.ToLower(text), strings.ToLower(sign)); at >= 0 {
				t.Errorf("the secret has leaked: …%s…", text[max(0, at-120):min(len(text), at+60)])
				break
			}
		}
	}
}
