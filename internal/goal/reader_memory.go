package goal

import "sync"

// maxRemembered bounds the goals whose steps are kept. A server has far fewer running at once.
const maxRemembered = 256

var marked struct {
	sync.Mutex
	steps map[string][]step
}

// markedUp is markUp with a memory, since a run parses its goal before every move. Callers must not change the steps.
func markedUp(text string) []step {
	marked.Lock()
	steps, known := marked.steps[text]
	marked.Unlock()
	if !known {
		steps = markUp(text)
		marked.Lock()
		defer marked.Unlock()
		if len(marked.steps)%maxRemembered == 0 {
			marked.steps = map[string][]step{}
		}
		marked.steps[text] = steps
	}
	return steps
}
