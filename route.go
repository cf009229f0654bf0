package jink

import "github.com/jink/jink/internal/decide/replay"

// Route is the moves that met a goal. Store it as JSON: it holds no secret.
type Route = replay.Route

// Route is that of the latest run if it met its goal, else nil. It is Task.Route itself if nothing changed.
func (s *Session) Route() *Route { return s.route }
