package anchor

import (
	"context"
	"net/http"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// maxCommand bounds one message from a CDP client, such as a body for Fetch.fulfillRequest.
const maxCommand = 64 << 20

// accept opens a socket to the session that the query names, and serves it until either ends.
func (a *API) accept(w http.ResponseWriter, r *http.Request, serve func(context.Context, *session, *websocket.Conn)) {
	s, missing := a.find(r.URL.Query().Get("sessionId"))
	if missing != nil {
		missing.Write(w)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer conn.Close(websocket.StatusGoingAway, "")
	ctx, cancel := context.WithCancel(s.life)
	defer cancel()
	serve(ctx, s, conn)
}

// ServeCDP connects a DevTools client to a session's browser.
func (a *API) ServeCDP(w http.ResponseWriter, r *http.Request) {
	a.accept(w, r, func(ctx context.Context, s *session, conn *websocket.Conn) {
		defer s.use(true)()
		tools, err := s.seat.Host().DevTools(ctx)
		if err != nil {
			return
		}
		defer tools.Close()
		conn.SetReadLimit(maxCommand)
		ctx, cancel := context.WithCancel(ctx)
		var reading sync.WaitGroup
		reading.Go(func() {
			defer cancel()
			for {
				_, command, err := conn.Read(ctx)
				if err != nil {
					return
				}
				tools.Send(command)
			}
		})
		for {
			message, err := tools.Receive(ctx)
			if err != nil || conn.Write(ctx, websocket.MessageText, message) != nil {
				break
			}
		}
		cancel()
		reading.Wait()
	})
}

// serveSteps sends each step of a session's tasks, and reads nothing.
func (a *API) serveSteps(w http.ResponseWriter, r *http.Request) {
	a.accept(w, r, func(ctx context.Context, s *session, conn *websocket.Conn) {
		steps, stop := s.follow()
		defer stop()
		for ctx = conn.CloseRead(ctx); ; {
			select {
			case step := <-steps:
				if wsjson.Write(ctx, conn, step) != nil {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	})
}
