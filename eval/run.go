package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/jink/jink"
	"github.com/jink/jink/interop/apps"
)

// runner runs tasks in one browser.
type runner struct {
	*options
	browser *jink.Browser
	report  *report
}

func (r *runner) runSuite(ctx context.Context, s *suite) (err error) {
	app, err := s.start(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, app.Stop()) }()
	for i := range s.Tasks {
		t := &s.Tasks[i]
		met, err := s.judge(ctx, app, t)
		if met && i > 0 {
			// An earlier run went astray, and did this task's work.
			var fresh *apps.App
			if fresh, err = s.start(ctx); err == nil {
				err, app = app.Stop(), fresh
			}
			if err == nil {
				met, err = s.judge(ctx, app, t)
			}
		}
		if met {
			err = errors.New("its judge holds before the run")
		}
		if err == nil && r.Judges {
			err = s.prove(ctx, app, t)
		} else if err == nil {
			err = r.runTask(ctx, s, app, t)
		}
		if err != nil {
			return fmt.Errorf("%s/%s: %w", s.name, t.Name, err)
		}
	}
	return nil
}

func (r *runner) runTask(ctx context.Context, s *suite, app *apps.App, t *task) error {
	session, err := r.browser.NewSession(ctx, jink.SessionOptions{Downloads: filepath.Join(app.Dir, "downloads")})
	if err != nil {
		return err
	}
	defer session.Close()
	o := &outcome{App: s.name, Task: t.Name, Kind: t.Kind, Goal: t.Goal, Via: t.Via}
	o.listed = parseControls(s.Via + " | " + t.Via)
	r.pursue(ctx, session, s.forJink(t, app.URL), o)
	if o.Met, err = s.judge(ctx, app, t); err != nil {
		return err
	}
	o.Marks = markSteps(o.Result.Steps, o.listed, o.Met)
	r.report.addRun(o, s.heldOut)
	return r.save(o)
}

func (s *suite) start(ctx context.Context) (*apps.App, error) {
	app, err := apps.Start(ctx, s.Script)
	if err != nil {
		return nil, err
	}
	if _, err := app.Ask(ctx, "set -e\n"+s.Shell+"\n"+s.Seed); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot seed %s: %w", s.name, err), app.Stop())
	}
	return app, nil
}

// prove checks that the task's solution, if it has one, satisfies its judge.
func (s *suite) prove(ctx context.Context, app *apps.App, t *task) error {
	if t.Solve == "" {
		return nil
	}
	if _, err := app.Ask(ctx, s.Shell+"\n"+t.Solve); err != nil {
		return err
	}
	met, err := s.judge(ctx, app, t)
	if err == nil && !met {
		err = errors.New("its judge does not hold after its solution")
	}
	return err
}

// judgeShell is what every judge may use: "has TEXT..." holds if one line of its input has all the texts.
const judgeShell = `has() { local lines text; lines=$(cat); for text; do lines=$(grep -F -- "$text" <<<"$lines") || return 1; done; }` + "\n"

// judge asks the server whether the task's goal has been met.
func (s *suite) judge(ctx context.Context, app *apps.App, t *task) (bool, error) {
	if t.Kind == impossible {
		return false, ctx.Err()
	}
	var complaint bytes.Buffer
	cmd := app.Shell(ctx, judgeShell+s.Shell+"\n"+t.Judge)
	cmd.Stderr = &complaint
	err := cmd.Run()
	if status := cmd.ProcessState.ExitCode(); complaint.Len() > 0 || (status != 0 && status != 1) {
		return false, errors.Join(fmt.Errorf("its judge is broken: %s", &complaint), err, ctx.Err())
	}
	return err == nil, nil
}
