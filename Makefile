# build, demo and test need only Go. lint and bench also need npm and Python.

SCRIPT        := internal/browser/script
PEERS         := bench/peers
PYTHON_LINT   := $(CURDIR)/bin/.python-lint
LINT_VERSION  := 2.12.2
LINT_DIR      := $(CURDIR)/bin/.golangci-lint-$(LINT_VERSION)
GOLANGCI_LINT ?= $(or $(shell command -v golangci-lint),$(LINT_DIR)/bin/golangci-lint)

.PHONY: build browser demo test lint lint-go lint-script lint-generated lint-python soak interop bench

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
	go test -tags interop -timeout 40m ./interop/...
	go test -tags interop -timeout 20m -run 'Interop|Libraries|MiniWoB' ./internal/agent ./internal/patterns ./internal/browser

bench: browser
	go run ./bench $(BENCHFLAGS)

lint: lint-go lint-script lint-generated lint-python

lint-go: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run ./...
	cd $(PEERS)/chromedp && $(GOLANGCI_LINT) run ./...

lint-script:
	cd $(SCRIPT) && npm ci && npm run lint

# Compares with the files as they stand, so it needs no clean work tree.
lint-generated: lint-script
	@before=$$(mktemp -d) && trap 'rm -rf "$$before"' EXIT && \
	cp -R $(SCRIPT)/dist "$$before" && go generate ./... && \
	{ diff -rq "$$before/dist" $(SCRIPT)/dist || \
	  { echo "$(SCRIPT)/dist was stale and has been rebuilt; commit it" >&2; exit 1; }; }

lint-python: $(PYTHON_LINT)/installed
	cd $(PEERS) && $(PYTHON_LINT)/bin/ruff check --no-cache && $(PYTHON_LINT)/bin/ruff format --no-cache --check && \
	$(PYTHON_LINT)/bin/mypy --cache-dir $(PYTHON_LINT)/cache .

$(PYTHON_LINT)/installed: $(PEERS)/requirements-lint.txt
	python3 -m venv $(PYTHON_LINT) && $(PYTHON_LINT)/bin/pip install -q -r $< && touch $@

# A ready-made build takes seconds; compiling it takes minutes.
$(LINT_DIR)/bin/golangci-lint:
	{ command -v micromamba >/dev/null && \
	  micromamba create -q -y -p $(LINT_DIR) -c conda-forge golangci-lint=$(LINT_VERSION); } || \
	GOBIN=$(LINT_DIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)
