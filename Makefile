# build, demo and test need only Go. lint and bench also need npm and Python.

SCRIPT        := internal/browser/script
PEERS         := bench/peers
PYTHON_LINT   := $(CURDIR)/bin/.python-lint
LINT_VERSION  := 2.12.2
LINT_DIR      := $(CURDIR)/bin/.golangci-lint-$(LINT_VERSION)
GOLANGCI_LINT ?= $(or $(shell command -v golangci-lint),$(LINT_DIR)/bin/golangci-lint)
RELEASER_DIR  := $(CURDIR)/bin/.goreleaser
GORELEASER    ?= $(or $(shell command -v goreleaser),$(RELEASER_DIR)/bin/goreleaser)

.PHONY: model eval live release build browser demo test lint lint-go lint-script lint-generated lint-python soak interop bench

build:
	CGO_ENABLED=0 go build -trimpath -o bin/jink ./cmd/jink

# Does nothing where a browser is found.
browser: build
	bin/jink browser install

demo: browser
	bin/jink demo

test: browser
	go test ./...

soak: browser
	go test -tags soak -timeout 2h -p 1 -parallel 8 -run Soak ./...

interop: browser
	go test -tags interop -timeout 40m -p 1 ./interop/...
	go test -tags interop -timeout 20m -run 'Interop|Libraries|MiniWoB' ./internal/agent ./internal/patterns ./internal/browser ./internal/server

eval: browser
	go run ./eval $(EVALFLAGS)

# The evaluation against a real service, with your key: make live DECIDER=openai
DECIDER ?= jev
live: browser
	go run ./eval --decider $(DECIDER) $(EVALFLAGS)

# Rebuilds the built-in model's weights: make model DATA=folder (docs/model.md).
WORDNET ?= /usr/share/wordnet
RECORDS ?= bin/model/records
SEED    ?= 1
EXPORT  := go run ./train/export --data $(DATA) --wordnet $(WORDNET) --records $(RECORDS) \
	--calibrate trac,flask-admin,wordpress --work bin/model --seed $(SEED)
FIT     := OPENBLAS_NUM_THREADS=1 bin/.train/bin/python -B train/fit.py --work bin/model --seed $(SEED)
model: bin/.train/installed bin/model/forms.jsonl $(RECORDS)
	for stage in goals texts lessons runs; do $(EXPORT) $$stage && $(FIT) $$stage || exit; done

bin/model/forms.jsonl: | browser $(RECORDS)
	$(EXPORT) pages

$(RECORDS): | browser
	$(if $(DATA),,$(error set DATA to the folder of the public data sets; see docs/model.md))
	go run ./eval --save $@.part dev && mv $@.part $@

bin/.train/installed: train/requirements.txt
	python3 -m venv $(@D) && $(@D)/bin/pip install -q -r $< && touch $@

bench: browser
	go run ./bench $(BENCHFLAGS)

# Archives and .deb files in bin/dist. With RELEASEFLAGS=--skip=publish it builds the tagged version.
RELEASEFLAGS ?= --snapshot
release: $(GORELEASER)
	$(GORELEASER) release --clean $(RELEASEFLAGS)

# The licence of each module that the binary holds.
bin/THIRD-PARTY.txt: go.mod
	@mkdir -p bin
	{ echo "Go $$(go env GOROOT)"; for os in linux darwin windows; do \
	  GOOS=$$os go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/jink; done; } | sort -u | \
	while read -r module dir; do printf '\n==== %s\n\n' "$$module"; \
	  find "$$dir/" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'notice*' -o -iname 'copying*' \) -exec cat {} +; done > $@

lint: lint-go lint-script lint-generated lint-python

lint-go: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run ./...
	cd $(PEERS)/chromedp && $(GOLANGCI_LINT) run ./...

lint-script:
	cd $(SCRIPT) && npm ci && npm run lint

# Compares with the files as they stand, so it needs no clean work tree.
BUNDLES := find internal -name node_modules -prune -o -path '*/dist/*' -type f -exec cksum {} +
lint-generated: lint-script
	@before=$$($(BUNDLES) | sort) && go generate ./... && [ "$$before" = "$$($(BUNDLES) | sort)" ] || \
	  { echo "a bundled script was stale and has been rebuilt; commit it" >&2; exit 1; }

lint-python: $(PYTHON_LINT)/installed
	for folder in $(PEERS) train interop/vendors internal/server/testdata/anchor; do (cd $$folder && \
	  $(PYTHON_LINT)/bin/ruff check --no-cache && $(PYTHON_LINT)/bin/ruff format --no-cache --check && \
	  $(PYTHON_LINT)/bin/mypy --cache-dir $(PYTHON_LINT)/cache .) || exit; done

$(PYTHON_LINT)/installed: $(PEERS)/requirements-lint.txt train/requirements.txt
	python3 -m venv $(PYTHON_LINT) && $(PYTHON_LINT)/bin/pip install -q $(addprefix -r ,$^) && touch $@

# A ready-made build takes seconds; compiling it takes minutes.
$(LINT_DIR)/bin/golangci-lint:
	{ command -v micromamba >/dev/null && \
	  micromamba create -q -y -p $(LINT_DIR) -c conda-forge golangci-lint=$(LINT_VERSION); } || \
	GOBIN=$(LINT_DIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)

$(RELEASER_DIR)/bin/goreleaser:
	micromamba create -q -y -p $(RELEASER_DIR) -c conda-forge goreleaser=2.11.2
