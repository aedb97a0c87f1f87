#!/bin/sh
# Runs golangci-lint on this checkout, with one cache for all checkouts.
#
# That cache names files by their absolute paths, so findings from another checkout would miss
# their exclusions. Each is therefore linted through the same link, in turn.
set -eu

cache=${XDG_CACHE_HOME:-$HOME/.cache}/steward-build
mkdir -p "$cache"
exec 9>"$cache/lint.lock"
flock 9
ln -sfn "$(cd "$(dirname "$0")/../.." && pwd -P)" "$cache/linted"
cd "$cache/linted"
# It keeps most of what it allocates, so collecting often only takes time.
GOGC=400 GOLANGCI_LINT_CACHE=$cache/lint build/tools/golangci-lint "$@"
