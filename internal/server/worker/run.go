package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/advice"
	"github.com/jink/jink/internal/host"
	"github.com/jink/jink/internal/server/pool"
	"github.com/jink/jink/internal/server/store"
	"github.com/jink/jink/internal/server/task"
)

const (
	// stepDelay gathers the steps that follow one another closely into one write.
	stepDelay = 25 * time.Millisecond
	// maxHeld is how many stopped tasks keep their tabs in one process. Half of the places are for stops that ask for an approval or a value.
	maxHeld = 64
	// maxRefusals is how often a database that is up may fail to take a task's files.
	maxRefusals = 4
)

// run is a task from its claim to its end.
type run struct {
	*Worker
	row     *store.Row
	seat    *pool.Seat
	request task.Request
	onStep  func(jink.Step)
	files   *files
	// settled is closed at the first stop, or the end.
	settled chan struct{}
	settle  func()
	// stepped says that there is progress to record.
	stepped chan struct{}

	progress sync.Mutex
	steps    []jink.Step
	picture  []byte
}

func (w *Worker) newRun(row *store.Row, seat *pool.Seat, onStep func(jink.Step)) *run {
	r := &run{Worker: w, row: row, seat: seat, onStep: onStep, settled: make(chan struct{}), stepped: make(chan struct{}, 1)}
	r.settle = sync.OnceFunc(func() { close(r.settled) })
	return r
}

// pursue runs the task, and each resume of it, until it has ended. It is cancelled when ctx ends.
func (r *run) pursue(ctx context.Context) {
	defer r.settle()
	orders, stop := r.Store.WatchOrders(r.row.ID)
	defer stop()
	r.files = newFiles(r.seat.Dir, r.row.ID)
	defer r.files.remove()
	for turn := r.begin; ; turn = r.resume {
		result := r.act(ctx, orders, turn)
		files := r.gather(result)
		if !r.takePlace(result) {
			r.end(result, files)
			return
		}
		resumed := r.hold(ctx, orders, result, files)
		r.leavePlace()
		if !resumed {
			return
		}
	}
}

func (r *run) begin(ctx context.Context) (*jink.Result, error) {
	if err := r.Store.Unseal(r.row, &r.request); err != nil {
		return nil, err
	}
	t, err := r.request.Task(r.seat.Dir)
	if err != nil {
		return nil, err
	}
	t.OnStep = func(step jink.Step) {
		r.note(func() { r.steps = append(r.steps, step) })
		if r.onStep != nil {
			r.onStep(step)
		}
	}
	t.Trace = jink.Trace{Dir: r.files.trace, Pictures: r.request.Trace == "pictures"}
	r.seat.Host().SetTracing(host.Tracing{
		NoActivity: cmp.Or(r.request.Trace, "steps") == "steps",
		OnPicture:  func(jpeg []byte) { r.note(func() { r.picture = jpeg }) },
	})
	result, err := r.seat.Run(ctx, t)
	if err != nil && len(result.Steps) == 0 {
		if cause := r.Guard.Explain(ctx, t.URL); cause != nil {
			result.Message = cause.Error()
		}
	}
	return result, err
}

func (r *run) resume(ctx context.Context) (*jink.Result, error) {
	var given task.Answer
	if err := r.Store.Unseal(r.row, &given); err != nil {
		return nil, err
	}
	answer, err := given.Answer(r.seat.Dir)
	if err != nil {
		return nil, err
	}
	return r.seat.Resume(ctx, answer)
}

// note changes the progress, and has it recorded soon. The run never waits for the database.
func (r *run) note(change func()) {
	r.progress.Lock()
	defer r.progress.Unlock()
	change()
	select {
	case r.stepped <- struct{}{}:
	default:
	}
}

// sofar returns the result as far as it is known, and the picture if it is new.
func (r *run) sofar() (*jink.Result, store.Files) {
	r.progress.Lock()
	defer r.progress.Unlock()
	result, files := r.row.Result, store.Files{}
	if len(r.steps) > 0 {
		result.Steps = slices.Clone(r.steps)
	}
	if r.picture != nil {
		files[task.PictureFile], r.picture = r.picture, nil
	}
	return &result, files
}

// gather returns the files that go with a turn's result.
func (r *run) gather(result *jink.Result) store.Files {
	_, files := r.sofar()
	maps.Copy(files, r.files.gather(result))
	return files
}

// act runs one turn, under the lease and with an ear for a cancel.
func (r *run) act(outer context.Context, orders <-chan struct{}, turn func(context.Context) (*jink.Result, error)) *jink.Result {
	r.Metrics.Running.Inc()
	defer r.Metrics.Running.Dec()
	began := time.Now()
	ctx, cancel := context.WithCancel(r.lease())
	defer context.AfterFunc(outer, cancel)()
	var attendant sync.WaitGroup
	attendant.Go(func() { r.attend(ctx, cancel, orders) })
	result, err := r.contain(ctx, turn)
	cancel()
	attendant.Wait()
	if result == nil {
		result, _ = jink.Failed(ctx, err)
	}
	if len(result.Steps) == 0 {
		result.Steps = append(result.Steps, r.steps...)
	}
	// The session was opened ahead of the task.
	result.Ms.Total, result.Ms.BrowserStart = result.Ms.Total-result.Ms.BrowserStart, 0
	r.Metrics.Ran.Observe(time.Since(began).Seconds())
	return result
}

// contain keeps a fault that one page sets off from ending every other task in the process.
func (r *run) contain(ctx context.Context, turn func(context.Context) (*jink.Result, error)) (result *jink.Result, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			r.Log.Error("a task panicked", "task", r.row.ID, "type", fmt.Sprintf("%T", fault), "stack", string(debug.Stack()))
			result, err = nil, errors.New("jink met a fault of its own, which is in the worker's log; a step after those listed may have taken effect")
		}
	}()
	return turn(ctx)
}

// attend records a turn's progress, and cancels the turn when told to or when the task is no longer ours.
func (r *run) attend(ctx context.Context, cancel func(), orders <-chan struct{}) {
	var due <-chan time.Time
	// The first look catches a cancel that came before the watch began.
	for look := time.After(stepDelay); ; {
		select {
		case <-ctx.Done():
			return
		case <-r.stepped:
			if due == nil {
				due = time.After(stepDelay)
			}
			continue
		case <-due:
			sofar, files := r.sofar()
			if err := r.Store.Progress(ctx, r.row, sofar, files); errors.Is(err, store.ErrChanged) {
				cancel()
			} else if due = nil; err != nil {
				due = time.After(retryPause)
			}
			continue
		case <-orders:
		case <-look:
		}
		look = time.After(store.Recheck)
		if row, err := r.Store.Get(ctx, r.row.ID); err == nil && (row.Cancelled || row.Ended()) {
			cancel()
		}
	}
}

// takePlace reports whether the result is a stop that keeps its tab.
func (r *run) takePlace(result *jink.Result) bool {
	if result.Status != jink.Stopped || result.Reason == jink.Cancelled || result.Reason == jink.Interrupted || r.request.NoHold || r.accepting.Err() != nil {
		return false
	}
	limit := int32(maxHeld / 2)
	if task.Needs(result) != "" {
		limit = maxHeld
	}
	r.Metrics.Held.Inc()
	if r.held.Add(1) > limit {
		r.leavePlace()
		return false
	}
	return true
}

func (r *run) leavePlace() {
	r.held.Add(-1)
	r.Metrics.Held.Dec()
}

// hold records a stop and waits for its answer. If none comes, it ends the task.
func (r *run) hold(ctx context.Context, orders <-chan struct{}, stop *jink.Result, files store.Files) (resumed bool) {
	until, turn := time.Now().Add(r.Hold), r.row.Turn
	_ = r.record(stop, files, func() error { return r.Store.Hold(ctx, r.row, stop, files, until) }) // the row says what came of it
	r.Log.Info("task stopped", "task", r.row.ID, "reason", stop.Reason, "steps", len(stop.Steps))
	r.settle()
	// Whoever is asked to answer should see the page, but need not wait for that.
	if shot, err := r.seat.Screenshot(r.accepting, jink.ScreenshotOptions{MaskFields: r.request.MaskFields}); err == nil {
		_ = r.Store.PutFiles(ctx, r.row.ID, store.Files{task.PictureFile: shot.JPEG})
	}
	for over := false; ; {
		row, err := r.read(r.saving, r.row.ID)
		if err != nil || row.Ended() {
			return false
		}
		switch r.row = row; {
		case row.Cancelled || ctx.Err() != nil:
			stop, over = store.Stop(*stop, jink.Cancelled, "the task was cancelled while it waited for an answer to: "+advice.Without(row.Message)), true
		case row.Turn > turn:
			return true
		}
		if over {
			if r.end(stop, nil) {
				return false
			}
			continue // an answer came just in time
		}
		select {
		case <-orders:
		case <-ctx.Done():
		case <-time.After(store.Recheck):
		case <-time.After(time.Until(until)):
			over = true
		case <-r.accepting.Done():
			over = true
		case <-r.seat.Browser.Gone():
			over = true
		}
	}
}

// record calls write until the database has the result. It gives up files that the database
// will not take, as when its disk is nearly full, since the task would else never end.
func (r *run) record(result *jink.Result, files store.Files, write func() error) error {
	refusals := 0
	return r.persist(r.saving, func() error {
		if refusals == maxRefusals && len(files) > 0 {
			abandon(result, files)
		}
		err := write()
		if err != nil && len(files) > 0 && r.Store.Ping(r.saving) == nil {
			refusals++
		}
		return err
	})
}

// end reports whether it put the task in its final state.
func (r *run) end(result *jink.Result, files store.Files) bool {
	err := r.record(result, files, func() error { return r.Store.End(r.saving, r.row, result, files) })
	if err == nil {
		r.report(r.row, result)
	} else if !errors.Is(err, store.ErrChanged) {
		r.Log.Error("cannot record a task's end", "task", r.row.ID, "status", result.Status, "reason", result.Reason, "error", err)
	}
	return err == nil
}

func (w *Worker) report(row *store.Row, result *jink.Result) {
	w.Metrics.Ended.WithLabelValues(string(result.Status), string(result.Reason)).Inc()
	w.Log.Info("task ended", "task", row.ID, "status", result.Status, "reason", result.Reason, "steps", len(result.Steps), "ms", result.Ms.Total)
}
