package journey

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/atomicfile"
	"github.com/jink/jink/internal/textfile"
)

const (
	routeSuffix  = ".route.json"
	routeVersion = 1
)

// routeFile is what is kept beside a journey: a route for each step that has a goal.
type routeFile struct {
	Version int         `json:"version"`
	Routes  []goalRoute `json:"routes"`
}

type goalRoute struct {
	Goal  string      `json:"goal"`
	Route *jink.Route `json:"route"`
}

// RouteFile is where the journey's routes are kept.
func (j *Journey) RouteFile() string { return stem(j.File) + routeSuffix }

// readRoutes returns none if there is no file.
func readRoutes(path string) ([]goalRoute, error) {
	const megabytes = 64
	data, err := textfile.Read(path, megabytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var head struct{ Version int }
	var file routeFile
	if err == nil {
		err = json.Unmarshal(data, &head)
	}
	if err == nil && head.Version > routeVersion {
		return nil, fmt.Errorf("%s has version %d, and this jink reads up to %d; upgrade jink", path, head.Version, routeVersion)
	}
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err == nil && (file.Version < 1 || slices.ContainsFunc(file.Routes, func(r goalRoute) bool { return r.Route == nil })) {
		err = errors.New("it is not a route file")
	}
	if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
		path = fmt.Sprintf("%s:%d", path, 1+bytes.Count(data[:syntax.Offset], []byte("\n")))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w; mend it, or delete it to record a new one", path, err)
	}
	return file.Routes, nil
}

func writeRoutes(path string, routes []goalRoute) error {
	if err := atomicfile.WriteJSON(path, 0o644, routeFile{routeVersion, routes}); err != nil {
		return fmt.Errorf("cannot save the route: %w", err)
	}
	return nil
}

// assign gives each step its saved route, or nil. Steps whose goals were edited
// get those left over, in order: a route itself knows whether it fits a task.
func assign(steps []Step, saved []goalRoute) []*jink.Route {
	routes, left := make([]*jink.Route, len(steps)), slices.Clone(saved)
	for _, edited := range []bool{false, true} {
		for i, step := range steps {
			at := slices.IndexFunc(left, func(r goalRoute) bool { return edited || r.Goal == step.Goal })
			if at >= 0 && routes[i] == nil && step.Goal != "" {
				routes[i] = left[at].Route
				left = slices.Delete(left, at, at+1)
			}
		}
	}
	return routes
}
