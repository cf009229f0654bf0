// Package worker runs tasks: it takes them from the queue, keeps the tabs of those that stop, and
// clears up after dead workers.
package worker

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/server/egress"
	"github.com/jink/jink/internal/server/metrics"
	"github.com/jink/jink/internal/server/pool"
	"github.com/jink/jink/internal/server/store"
	"github.com/jink/jink/internal/server/task"
)

const (
	retryPause = 250 * time.Millisecond
	seatPause  = time.Second
	// lastWords is how long interrupted tasks get to record their steps.
	lastWords = 5 * time.Second
)

// Config is what a Worker works with.
type Config struct {
	Store   *store.Store
	Pool    *pool.Pool
	Guard   *egress.Guard
	Metrics *metrics.Metrics
	Log     *slog.Logger
	// Slots is how many queued tasks run at once. With none, only Host runs tasks.
	Slots int
	// Hold is how long a stopped task keeps its tab, and Keep how long an ended one stays in the database.
	Hold, Keep time.Duration
	// Tidy is called now and then with the nodes that are alive.
	Tidy func(nodes []string)
}

// Worker is one node's share of the work.
type Worker struct {
	Config
	stopFetching func(context.Context) error
	chores, runs sync.WaitGroup
	held         atomic.Int32
	// seatless counts the deliveries that wait for a browser which will not start.
	seatless atomic.Int32

	// These end in this order: no new work, no more acting, no more tries at the database.
	accepting, acting, saving             context.Context
	stopAccepting, stopActing, stopSaving context.CancelCauseFunc

	mu     sync.Mutex
	active map[string]bool
	// leased ends when this node's lease may have run out. Each run takes its context from it.
	leased context.Context
	// unheard is when this node last could not renew its lease, or joined a fleet.
	unheard time.Time
}

// ErrDraining refuses new work.
var ErrDraining = errors.New("the server is shutting down")

// interruption is a cause that ends a run as interrupted.
type interruption string

func (i interruption) Error() string      { return string(i) }
func (interruption) Is(target error) bool { return target == page.ErrInterrupted }

// Start begins to work.
func Start(config Config) (*Worker, error) {
	w := &Worker{Config: config, active: map[string]bool{}, stopFetching: func(context.Context) error { return nil }}
	w.saving, w.stopSaving = context.WithCancelCause(context.Background())
	w.acting, w.stopActing = context.WithCancelCause(w.saving)
	w.accepting, w.stopAccepting = context.WithCancelCause(w.acting)
	if err := w.startChores(); err != nil {
		return nil, err
	}
	if w.Slots > 0 {
		stop, err := w.Store.Deliver(w.Slots, w.deliver)
		if err != nil {
			return nil, errors.Join(err, w.Drain(context.Background()))
		}
		w.stopFetching = stop
	}
	return w, nil
}

// Drain takes no more tasks, ends the stopped ones, and lets those that run finish until ctx ends. Then it interrupts them.
func (w *Worker) Drain(ctx context.Context) error {
	w.mu.Lock()
	w.stopAccepting(ErrDraining)
	w.mu.Unlock()
	defer context.AfterFunc(ctx, func() {
		w.stopActing(interruption("its worker was shut down before it finished"))
		time.AfterFunc(lastWords, func() { w.stopSaving(nil) })
	})()
	_ = w.stopFetching(w.saving) // it fails only by giving up with saving
	w.runs.Wait()
	w.stopSaving(nil)
	w.chores.Wait()
	return w.Store.Leave(ctx)
}

// enter notes a task as this process's, unless it is already or the worker is draining.
func (w *Worker) enter(id string) (leave func(), entered bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.active[id] || w.accepting.Err() != nil {
		return nil, false
	}
	w.active[id] = true
	w.runs.Add(1)
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.active, id)
		w.runs.Done()
	}, true
}

// deliver takes up a slot until the task ends or first stops. A task that it passes over is still queued, and is delivered again.
func (w *Worker) deliver(id string) {
	leave, entered := w.enter(id)
	if !entered {
		return
	}
	seat := w.takeSeat()
	if seat == nil {
		leave()
		return
	}
	var row *store.Row
	err := w.persist(w.accepting, func() (err error) {
		if err = context.Cause(w.lease()); err == nil {
			row, err = w.Store.Claim(w.saving, id)
		}
		return err
	})
	if err != nil {
		w.Pool.Return(seat)
		leave()
		return
	}
	w.Metrics.Waited.Observe(row.StartedAt.Sub(row.CreatedAt).Seconds())
	r := w.newRun(row, seat, nil)
	go func() {
		defer leave()
		r.pursue(w.saving)
		seat.Close()
	}()
	<-r.settled
	w.Pool.Refill()
}

// takeSeat waits for a browser, and returns nil if the worker drains first. The task stays queued meanwhile, for
// any other worker to take: were it failed, one broken machine would fail the whole queue within seconds.
func (w *Worker) takeSeat() *pool.Seat {
	seat, err := w.Pool.Take()
	if err == nil {
		return seat
	}
	w.seatless.Add(1)
	defer w.seatless.Add(-1)
	for pause := seatPause; err != nil; pause = min(2*pause, store.Lease) {
		w.Log.Error("waiting for a browser", "error", err)
		select {
		case <-w.accepting.Done():
			return nil
		case <-time.After(pause):
		}
		seat, err = w.Pool.Take()
	}
	return seat
}

// LacksBrowser reports whether tasks are waiting for a browser that will not start.
func (w *Worker) LacksBrowser() bool { return w.seatless.Load() > 0 }

// Host runs a task at once, on a seat that stays the caller's and is in use until done is closed. With no URL, the task
// starts from the page that is open. It is cancelled when ctx ends.
func (w *Worker) Host(ctx context.Context, seat *pool.Seat, request task.Request, about task.About, onStep func(jink.Step)) (id string, done <-chan struct{}, err error) {
	id = task.NewID()
	leave, entered := w.enter(id)
	if !entered {
		return "", nil, ErrDraining
	}
	row, err := w.Store.Begin(ctx, id, request, about)
	if err != nil {
		// The commit may have gone through all the same, and nobody else would end a live node's task.
		go func(id string) {
			defer leave()
			if row, err := w.read(w.accepting, id); err == nil {
				w.newRun(row, nil, nil).end(store.Stop(row.Result, jink.Interrupted, "it never began, since the database was not answering"), nil)
			}
		}(id)
		return "", nil, err
	}
	r, finished := w.newRun(row, seat, onStep), make(chan struct{})
	go func() {
		defer leave()
		defer close(finished)
		r.pursue(ctx)
	}()
	return id, finished, nil
}

func (w *Worker) read(ctx context.Context, id string) (row *store.Row, err error) {
	err = w.persist(ctx, func() (err error) { row, err = w.Store.Get(ctx, id); return err })
	return row, err
}

// persist calls try until the database takes it or says that the task has changed, or ctx ends.
func (w *Worker) persist(ctx context.Context, try func() error) error {
	for tries := 0; ctx.Err() == nil; tries++ {
		err := try()
		if err == nil || errors.Is(err, store.ErrChanged) || errors.Is(err, store.ErrNotFound) {
			return err
		}
		if tries%40 == 0 {
			w.Log.Warn("waiting for the database", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryPause):
		}
	}
	return context.Cause(ctx)
}
