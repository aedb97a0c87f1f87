# Every target installs what it lacks. docs/building.md describes them.

PREFIX ?= $(HOME)/.local
VERSION ?= $(shell sed -n 's/.*"productVersion": "\(.*\)".*/\1/p' wails.json)

BIN := build/bin
TOOLS := build/tools
GOLANGCI := build/linux/golangci.sh
NEED := build/linux/need.sh
POSTGRES := build/linux/postgres.sh
NPM := npm --prefix frontend
NODE_MODULES := frontend/node_modules/.package-lock.json
DIST := frontend/dist/index.html
GENERATED := protocol/schema.json frontend/src/bridge/protocol.gen.ts docs/capabilities.md
RESOURCES := rsrc_windows_amd64.syso

# Each new set of tags compiles Wails afresh, so there are only these.
DESKTOP_TAGS := desktop,production,webkit2_41
DEV_TAGS := dev,webkit2_41
WINDOWS_TAGS := desktop,production,wv2runtime.embed
WINDOWS := GOOS=windows GOARCH=amd64 CGO_ENABLED=0
LDFLAGS = -s -w -X steward/internal/engine.Version=$(VERSION)
GO_BUILD = GOGC=300 go build -ldflags '$(LDFLAGS)'
# Linux caches what the linker wrote in pieces of up to 2 MB, and maps each whole. A copy runs in as little memory as an installed program.
RECOPY = cp $(1) $(1).copy && mv -f $(1).copy $(1)
WINE := $(CURDIR)/build/windows/wine.sh
WEBVIEW2 = $$(go list -m -f '{{.Dir}}' github.com/wailsapp/wails/v2)/internal/webview2runtime/MicrosoftEdgeWebview2Setup.exe
# LZMA takes minutes, so CI packs with zlib. That comes out 2.1 times as large, and is allowed only 1.8 times as much.
COMPRESSOR := lzma
MAX_INSTALLER_BYTES := $(if $(filter zlib,$(COMPRESSOR)),81000000,45000000)
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/steward-build
ONNX_VERSION := $(shell sed -n 's/.*runtimeVersion *= "\(.*\)"/\1/p' internal/local/runtime.go)
ONNX_FOLDER := $(CACHE)/onnxruntime-$(ONNX_VERSION)
ONNX_RUNTIME := $(ONNX_FOLDER)/onnxruntime/capi/libonnxruntime.so.$(ONNX_VERSION)
MODELS := $(CACHE)/models
WHISPER_MODEL := $(MODELS)/whisper-base.bin
WHISPER_SERVER := $(CACHE)/whisper.cpp/bin/whisper-server
TRANSFORMERS := $(CACHE)/sentence-transformers/bin/python
MCP_SERVERS := $(CACHE)/mcp-servers-$(firstword $(shell cksum <build/mcp-servers/package-lock.json))
# Where no PostgreSQL can be installed, make test says so and goes on. make ci does not.
export POSTGRES_OPTIONAL := yes
# make lint runs every analyser of vet, for both systems. Collecting less often saves the linker and the tests a tenth.
GO_TEST := GOGC=300 go test -vet=off -timeout 30m

# With one spelling of paths, builds, tests and the linter share Go's cache, in every checkout.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath
# Cached cgo files still name the checkout that made them, which a tool that reads them would then open.
READING_CGO := GOFLAGS="$(GOFLAGS) -trimpath=false"

# drift rewrites files that the other targets read, so only ci, which runs it first, overlaps them.
ifndef OVERLAP
.NOTPARALLEL:
endif
.DELETE_ON_ERROR:
.PHONY: build run install uninstall windows console desktop dev webkit clean
.PHONY: verify test test-go test-frontend e2e test-install test-windows bench bench-host bench-window trial trial-voice lint drift deadcode generate
.PHONY: bench-long empty sentence-transformers
.PHONY: ci test-wine lint-go lint-window models

## Building

build: console desktop

ifeq ($(DISPLAY)$(WAYLAND_DISPLAY),)
run: console
	$(BIN)/steward run --sample
else
run: build
	$(BIN)/steward-desktop
endif

install: build
	go run ./build/notices linux $(DESKTOP_TAGS) >$(BIN)/notices.txt
	build/linux/install.sh install "$(PREFIX)" "$(DESTDIR)"

uninstall:
	build/linux/install.sh uninstall "$(PREFIX)" "$(DESTDIR)"

console:
	CGO_ENABLED=0 $(GO_BUILD) -o $(BIN)/steward .
	@$(call RECOPY,$(BIN)/steward)

desktop: webkit $(DIST)
	CGO_ENABLED=1 $(GO_BUILD) -tags $(DESKTOP_TAGS) -o $(BIN)/steward-desktop .
	@$(call RECOPY,$(BIN)/steward-desktop)

dev: webkit $(DIST)
	CGO_ENABLED=1 $(GO_BUILD) -tags $(DEV_TAGS) -o $(BIN)/steward-dev .

# The console build has a folder of its own: on Windows, steward.exe and Steward.exe are one name.
windows: $(DIST) $(TOOLS)/go-winres
	@$(NEED) nsis
	$(TOOLS)/go-winres make --in build/windows/winres.json --arch amd64 --file-version $(VERSION) --product-version $(VERSION)
	$(WINDOWS) $(GO_BUILD) -o $(BIN)/cli/steward.exe .
	$(WINDOWS) go build -ldflags '$(LDFLAGS) -H windowsgui' -tags $(WINDOWS_TAGS) -o $(BIN)/Steward.exe .
	build/windows/sign.sh $(BIN)/cli/steward.exe $(BIN)/Steward.exe
	go run ./build/notices windows $(WINDOWS_TAGS) >$(BIN)/Steward-notices.txt
	makensis -V2 -WX -DVERSION=$(VERSION) -DCOMPRESSOR=$(COMPRESSOR) -DWEBVIEW2="$(WEBVIEW2)" \
		-DSIGNER="$(CURDIR)/build/windows/sign.sh" build/windows/installer.nsi
	@size=$$(wc -c <$(BIN)/Steward-setup.exe) && echo "The installer has $$size bytes, of at most $(MAX_INSTALLER_BYTES)." && \
		test $$size -le $(MAX_INSTALLER_BYTES)

clean:
	rm -rf $(BIN) $(TOOLS) $(RESOURCES) frontend/dist

## Checking

# Linking, packing, tsc and ESLint each leave a core idle. The tests do not, and Wine's slow down badly beside others.
ci: drift
	$(MAKE) --no-print-directory --jobs 2 --output-sync=target OVERLAP=1 COMPRESSOR=zlib \
		windows lint-window lint-go test-frontend test-install build dev
	$(MAKE) --no-print-directory POSTGRES_OPTIONAL= WINE_FLAGS=-short test-go e2e test-wine

verify: lint deadcode test

test: test-go test-frontend e2e

# The tests of A2UI read the catalog and the examples in its package. The slowest packages start first, and a third fills their waits.
test-go: $(NODE_MODULES) $(MCP_SERVERS)/installed models
	@$(NEED) bubblewrap chromium dbus-daemon git poppler-utils python3 xclip xvfb zsh
	STEWARD_TEST_RUNTIME="$(ONNX_RUNTIME)" STEWARD_TEST_MODELS="$(MODELS)/encoders" STEWARD_TEST_MCP="$(MCP_SERVERS)" \
		$(POSTGRES) env $(GO_TEST) -p 3 ./internal/engine ./internal/injection ./...

test-frontend: $(NODE_MODULES)
	$(NPM) test

e2e: build dev
	@$(NEED) bubblewrap chromium dbus-daemon python3 xvfb
	$(NPM) run e2e

test-install:
	MAKEFLAGS= OVERLAP= build/linux/install_test.sh

test-windows: windows test-wine

# The root package's tests read the source with the go command, which Wine lacks. The slowest packages start first.
test-wine:
	$(WINDOWS) $(GO_TEST) $(WINE_FLAGS) -exec '"$(WINE)"' -tags installer ./internal/engine ./internal/cli ./build/windows ./internal/... ./protocol/...

# ROWS picks rows of the table by a regular expression. build/bench asks make for what those need.
BENCH = STEWARD_TEST_RUNTIME="$(ONNX_RUNTIME)" STEWARD_TEST_MODELS="$(MODELS)/encoders" STEWARD_TEST_TRANSFORMERS="$(TRANSFORMERS)" \
	STEWARD_TEST_DATA="$$(realpath -m "$${STEWARD_TEST_DATA:-../shared/data}")" go run ./build/bench -only "$$ROWS"

bench:
	@$(BENCH)

bench-host:
	@$(BENCH) -part host

bench-window:
	@$(BENCH) -part window

bench-long:
	@$(BENCH) -part long

# Outside CI: it needs llama-server and a real model, which it may download.
trial: console
	export STEWARD_HOME="$$(mktemp -d)" OPENAI_BASE_URL= OPENAI_API_KEY= OPENAI_MODEL= LLAMA_ARG_N_PREDICT="$${LLAMA_ARG_N_PREDICT:-1024}"; \
	trap 'rm -r "$$STEWARD_HOME"' EXIT; \
	$(BIN)/steward model use $(if $(MODEL),'$(MODEL)') && \
	$(BIN)/steward eval jobs --live --type basics --only '$(JOBS)' --max-calls 10 --timeout 1h --records $(BIN)/trial

# Outside CI: synthesised speech goes through both windows and a real Whisper model, which it may download.
trial-voice: build dev $(WHISPER_MODEL) $(WHISPER_SERVER)
	@$(NEED) chromium dbus-daemon espeak-ng gstreamer1.0-plugins-good pulseaudio pulseaudio-utils xvfb
	WHISPER_MODEL="$(WHISPER_MODEL)" WHISPER_SERVER="$(WHISPER_SERVER)" $(NPM) run trial

lint: drift lint-go lint-window

# Between them, the three runs of golangci-lint see every Go file.
lint-go: webkit $(DIST) $(TOOLS)/golangci-lint $(TOOLS)/actionlint
	$(READING_CGO) $(GOLANGCI) run --build-tags $(DESKTOP_TAGS) ./...
	$(GOLANGCI) run .
	$(WINDOWS) $(GOLANGCI) run --build-tags $(WINDOWS_TAGS),installer ./...
	$(TOOLS)/actionlint .github/workflows/*.yml

lint-window: $(NODE_MODULES)
	$(NPM) run lint
	$(NPM) run typecheck

drift:
	@before=$$(cksum $(GENERATED)) && $(MAKE) --no-print-directory generate && test "$$before" = "$$(cksum $(GENERATED))" || \
		{ echo "A generated file was out of date. Commit what make generate writes." >&2; exit 1; }

# runErrand and windowMoved are called from C, which deadcode cannot see. Windows answers only for its own files.
deadcode: webkit $(DIST) $(TOOLS)/deadcode
	$(NPM) run deadcode
	@linux=$$($(READING_CGO) $(TOOLS)/deadcode -test -tags $(DESKTOP_TAGS) ./...) && \
		windows=$$($(WINDOWS) $(TOOLS)/deadcode -test -tags $(WINDOWS_TAGS),installer ./...) && \
		dead=$$(echo "$$linux" | sed '/ runErrand$$/d; / windowMoved$$/d'; echo "$$windows" | sed -n '/_windows[._]/p') && \
		test -z "$$dead" || { echo "$$dead" >&2; exit 1; }

generate: $(NODE_MODULES)
	go generate ./protocol
	$(NPM) run generate
	go run ./build/reference docs/capabilities.md

## What the others need

webkit:
	@$(NEED) gcc libc6-dev pkg-config libgtk-3-dev libwebkit2gtk-4.1-dev

need-%:
	@$(NEED) $*

# What the window's start is measured beside.
empty: webkit
	CGO_ENABLED=1 $(GO_BUILD) -tags $(DESKTOP_TAGS) -o $(BIN)/empty ./build/empty

# PyPI's torch would bring gigabytes for graphics cards. Without micromamba, the benchmark that needs this says that it was skipped.
sentence-transformers:
	test -x "$(TRANSFORMERS)" || ! command -v micromamba >/dev/null || micromamba create --yes --quiet \
		--prefix "$(CACHE)/sentence-transformers" --override-channels --channel conda-forge sentence-transformers pytorch-cpu

# Steward itself downloads those of its default search models that the cache lacks, and tries them.
models: console
	@$(NEED) bubblewrap python3-pip
	@test -f "$(ONNX_RUNTIME)" || python3 -m pip install --quiet --no-deps --upgrade --target "$(ONNX_FOLDER)" onnxruntime==$(ONNX_VERSION)
	home=$$(mktemp -d) && trap 'rm -rf "$$home"' EXIT && STEWARD_HOME="$$home" STEWARD_MODELS="$(MODELS)" \
		STEWARD_ONNXRUNTIME="$(ONNX_RUNTIME)" STEWARD_EMBED_MODEL= STEWARD_RERANK_MODEL= $(BIN)/steward search-model get

$(MODELS)/whisper-%.bin:
	@$(NEED) python3-pip
	python3 -m pip install --quiet --upgrade --target "$(CACHE)/whisper-convert" --requirement build/whisper/requirements.txt
	mkdir -p "$(@D)" && PYTHONPATH="$(CACHE)/whisper-convert" HF_HOME="$(CACHE)/hub" python3 build/whisper/convert.py openai/whisper-$* "$@"

$(CACHE)/whisper.cpp/bin/whisper-server:
	@command -v micromamba >/dev/null || { echo "Install micromamba, or give WHISPER_SERVER the path of whisper.cpp's server." >&2; exit 1; }
	micromamba create --yes --quiet --prefix "$(CACHE)/whisper.cpp" --channel conda-forge whisper.cpp=1.8.3

$(NODE_MODULES): frontend/package-lock.json
	$(NPM) ci --prefer-offline --no-audit --no-fund

# The official MCP servers, for the tests alone.
$(MCP_SERVERS)/installed:
	mkdir -p "$(@D)" && cp build/mcp-servers/package*.json "$(@D)"
	npm --prefix "$(@D)" ci --prefer-offline --ignore-scripts --no-audit --no-fund
	@touch "$@"

# Folders are listed too, so that deleting a file rebuilds.
$(DIST): $(NODE_MODULES) frontend/index.html frontend/vite.config.ts $(shell find frontend/src)
	$(NPM) run build

# Their source is in the module cache, so their paths are the same everywhere.
$(TOOLS)/%: build/tools.mod
	go build -trimpath=false -modfile $< -o $@ $$(go list -modfile $< tool | grep '/$*$$')
	@touch $@
