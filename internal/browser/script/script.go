// Package script holds the code that runs in pages, bundled from src.
package script

import _ "embed"

//go:generate go tool esbuild observer=src/observer/index.ts hook=src/hook/index.ts camera=src/camera/index.ts cover=src/cover/index.ts remote=src/remote/index.ts --bundle --minify --format=iife --target=chrome122 --outdir=dist --log-level=warning

// Observer runs in an isolated world of every frame. It must run before Hook.
//
//go:embed dist/observer.js
var Observer string

// Hook runs in the page's own world, ahead of the page's scripts.
//
//go:embed dist/hook.js
var Hook string

// Camera joins Observer in its world when a screenshot is taken.
//
//go:embed dist/camera.js
var Camera string

// Cover joins Observer in its world when an expected text has been found.
//
//go:embed dist/cover.js
var Cover string

// Remote joins Observer in its world, in a browser that jink did not start.
//
//go:embed dist/remote.js
var Remote string
