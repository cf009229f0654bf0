package protocol

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coder/websocket"
)

const (
	maxMessage = 256 << 20
	// pingInterval keeps a load balancer from dropping a link that is idle while a person decides.
	pingInterval = 20 * time.Second
	reasonWait   = 500 * time.Millisecond
)

// Socket makes a WebSocket look like Chromium's pipe, on which a zero byte ends each message.
type Socket struct {
	ws      *websocket.Conn
	ctx     context.Context
	end     context.CancelCauseFunc
	pinging chan struct{}
	unread  []byte
}

// NewSocket takes a connection over.
func NewSocket(ws *websocket.Conn) *Socket {
	ws.SetReadLimit(maxMessage)
	s := &Socket{ws: ws, pinging: make(chan struct{})}
	s.ctx, s.end = context.WithCancelCause(context.Background())
	go func() {
		defer close(s.pinging)
		for ticks := time.Tick(pingInterval); ; {
			select {
			case <-ticks:
				_ = ws.Ping(s.ctx) // a broken link fails the next read
			case <-s.ctx.Done():
				return
			}
		}
	}()
	return s
}

func (s *Socket) Read(into []byte) (int, error) {
	if len(s.unread) == 0 {
		_, message, err := s.ws.Read(s.ctx)
		if err != nil {
			s.end(err)
			return 0, err
		}
		s.unread = append(message, 0)
	}
	n := copy(into, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

// Write takes whole messages only.
func (s *Socket) Write(batch []byte) (int, error) {
	for message := range bytes.SplitSeq(batch, []byte{0}) {
		if len(message) == 0 {
			continue
		}
		if err := s.ws.Write(s.ctx, websocket.MessageText, message); err != nil {
			// A write can fail before the reader has noted why the other end hung up.
			select {
			case <-s.ctx.Done():
			case <-time.After(reasonWait):
			}
			return 0, err
		}
	}
	return len(batch), nil
}

// Close drops the link.
func (s *Socket) Close() error {
	s.end(nil)
	<-s.pinging
	_ = s.ws.CloseNow() // it fails only if it is closed already
	return nil
}

// Explain adds to err the reason that the other end gave for hanging up, if it gave one.
func (s *Socket) Explain(err error) error {
	var closed websocket.CloseError
	if errors.As(context.Cause(s.ctx), &closed) && closed.Reason != "" {
		return fmt.Errorf("%w: %s", err, closed.Reason)
	}
	return err
}
