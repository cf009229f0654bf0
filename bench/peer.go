package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// job is what a peer is asked to do. peers/jobs.py reads it.
type job struct {
	Name     string            `json:"name"`
	URL      string            `json:"url"`
	Goal     string            `json:"goal,omitempty"`
	Values   map[string]string `json:"values,omitempty"`
	Expect   string            `json:"expect,omitempty"`
	ModelURL string            `json:"model_url,omitempty"`
	ModelKey string            `json:"model_key,omitempty"`
}

// peer is a process with an open browser. It times its own jobs, so that
// talking to it is not counted against it.
type peer struct {
	jobs    *json.Encoder
	replies *json.Decoder
}

func (l *lab) startPeer(extraEnv []string, program string, args ...string) (*peer, error) {
	env, err := l.environment()
	if err != nil {
		return nil, err
	}
	cmd := l.command(append(env, extraEnv...), program, append(args, l.results.Path)...)
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	l.onClose(func() error { return errors.Join(in.Close(), cmd.Wait()) })
	return &peer{json.NewEncoder(in), json.NewDecoder(out)}, nil
}

func (l *lab) script(name string) string { return filepath.Join(l.tools.scripts, name) }

func (l *lab) startPlaywright() (*peer, error) {
	return l.startPeer(nil, l.tools.python, l.script("playwright_peer.py"))
}

func (p *peer) time(j job) measure {
	return func() (float64, error) {
		if err := p.jobs.Encode(j); err != nil {
			return 0, err
		}
		var reply struct {
			Ms    float64
			Error string
		}
		if err := p.replies.Decode(&reply); err != nil {
			return 0, fmt.Errorf("the peer gave no reply: %w", err)
		}
		if reply.Error != "" {
			return 0, errors.New(reply.Error)
		}
		return reply.Ms, nil
	}
}
