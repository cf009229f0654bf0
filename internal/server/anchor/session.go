package anchor

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/server/api"
	"github.com/jink/jink/internal/server/pool"
	"github.com/jink/jink/internal/server/task"
	"github.com/jink/jink/internal/server/worker"
)

// session is a browser of its own, which lives in this process.
type session struct {
	id      string
	seat    *pool.Seat
	created time.Time
	idleFor time.Duration
	// life ends with the session.
	life context.Context
	end  context.CancelFunc
	// turn holds a token while a goto or a task uses the seat.
	turn chan struct{}

	mu sync.Mutex
	// users counts the CDP sockets and the holder of the turn. With none, idle runs.
	users int
	idle  *time.Timer
	// left is when a CDP client last went away from a session that had run a task, and nothing has used it since.
	left time.Time
	// task is the id of the latest, and steps are those of the one in progress.
	task      string
	steps     []jink.Step
	followers map[chan jink.Step]bool
}

// open starts a session, which ends by itself after its life or idle time.
func (a *API) open(life, idleFor time.Duration) (*session, error) {
	if err := a.takePlace(); err != nil {
		return nil, err
	}
	s := &session{id: task.NewID(), created: time.Now(), idleFor: idleFor, turn: make(chan struct{}, 1), followers: map[chan jink.Step]bool{}}
	s.life, s.end = context.WithTimeout(context.Background(), life)
	var err error
	if s.seat, err = a.Worker.Pool.Private(); err != nil {
		a.forget(s)
		a.closing.Done()
		return nil, api.Fail(http.StatusInternalServerError, "%v", err)
	}
	s.idle = time.AfterFunc(idleFor, s.end)
	a.Worker.Metrics.Sessions.Inc()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.sessions[s.id] = s; a.closed {
		s.end()
	}
	go func() {
		defer a.closing.Done()
		select {
		case <-s.life.Done():
		case <-s.seat.Browser.Gone():
		}
		a.forget(s)
		s.turn <- struct{}{}
		s.idle.Stop()
		s.seat.Close()
		a.Worker.Metrics.Sessions.Dec()
	}()
	return s, nil
}

// takePlace makes room for a session. The SDKs' agent.task() never ends its own, so the one that was left longest ago makes way.
func (a *API) takePlace() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed || a.Tasks.Accepting.Err() != nil {
		return a.Tasks.Explain(worker.ErrDraining)
	}
	if a.places >= a.MaxSessions {
		var oldest *session
		since := time.Now()
		for _, s := range a.sessions {
			s.mu.Lock()
			if s.users == 0 && !s.left.IsZero() && s.left.Before(since) {
				oldest, since = s, s.left
			}
			s.mu.Unlock()
		}
		if oldest == nil {
			return api.Fail(http.StatusTooManyRequests, "%d sessions are open already; end one, or raise --max-sessions", a.MaxSessions)
		}
		a.drop(oldest)
	}
	a.places++
	a.closing.Add(1)
	return nil
}

// forget ends a session and frees its place at once. Its browser closes in the background.
func (a *API) forget(s *session) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.drop(s)
}

func (a *API) drop(s *session) {
	if s.end(); a.sessions[s.id] != nil || s.seat == nil {
		delete(a.sessions, s.id)
		a.places--
	}
}

func (a *API) find(id string) (*session, *api.Failure) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if s := a.sessions[id]; s != nil {
		return s, nil
	}
	return nil, api.Fail(http.StatusNotFound, "there is no such session; it may have ended or timed out")
}

// use keeps the session from being idle until done is called.
func (s *session) use(byClient bool) (done func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.users, s.left = s.users+1, time.Time{}
	s.idle.Stop()
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.users--; s.users == 0 && s.life.Err() == nil {
			s.idle.Reset(s.idleFor)
		}
		if byClient && s.task != "" && s.users == 0 {
			s.left = time.Now()
		}
	}
}

// bound keeps a page that never answers from holding the session's turn, and so its browser, for ever.
func (s *session) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, gotoLimit)
	stop := context.AfterFunc(s.life, cancel)
	return ctx, func() { stop(); cancel() }
}

// handOver is how long a call waits for the one before it to let go. A task's result is told a moment before it does.
const handOver = time.Second

// take finds a session and takes its turn.
func (a *API) take(id string) (s *session, release func(), err error) {
	s, missing := a.find(id)
	if missing != nil {
		return nil, nil, missing
	}
	select {
	case s.turn <- struct{}{}:
	case <-time.After(handOver):
		return nil, nil, api.Fail(http.StatusConflict, "the session is busy with a task or a goto; it does one thing at a time")
	}
	done := s.use(false)
	return s, func() { done(); <-s.turn }, nil
}

// host runs a task in a session, and returns its id.
func (a *API) host(ctx context.Context, sessionID string, w WebTask) (id string, err error) {
	s, release, err := a.take(sessionID)
	if err != nil {
		return "", err
	}
	defer func() {
		if err != nil {
			release()
		}
	}()
	var open string
	if w.URL == "" {
		// A client may have moved on since the last goto.
		looking, cancel := s.bound(ctx)
		defer cancel()
		if open, err = s.seat.Host().TrustPage(looking); err != nil {
			return "", api.Fail(http.StatusInternalServerError, "cannot read the session's page: %v", err)
		}
	}
	request, err := a.translate(w, open)
	if err == nil && request.URL != "" {
		request.URL, err = a.Tasks.VetURL(ctx, request.URL)
	}
	if err != nil {
		return "", err
	}
	if err := request.Validate(); err != nil {
		return "", api.Fail(http.StatusBadRequest, "%v", err)
	}
	shown := request
	if shown.URL == "" {
		shown.URL = open
	}
	id, done, err := a.Worker.Host(s.life, s.seat, request, shown.About(), s.tell)
	if err != nil {
		return "", a.Tasks.Explain(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.task = id
	go func() {
		<-done
		s.mu.Lock()
		s.steps = nil
		s.mu.Unlock()
		release()
	}()
	return id, nil
}

func (s *session) latestTask() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.task
}

// tell passes a step to the followers. One that has fallen a whole task behind misses it.
func (s *session) tell(step jink.Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.steps = append(s.steps, step)
	for follower := range s.followers {
		select {
		case follower <- step:
		default:
		}
	}
}

// follow starts with the steps that the task in progress has made, since the SDKs do not wait for their socket to open.
func (s *session) follow() (steps <-chan jink.Step, stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	follower := make(chan jink.Step, len(s.steps)+maxSteps)
	for _, step := range s.steps {
		follower <- step
	}
	s.followers[follower] = true
	return follower, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.followers, follower)
	}
}
