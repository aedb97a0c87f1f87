# The Go tests and the installer's tests on Windows itself. .ci/run has only Wine.
name: Windows

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make windows
      - uses: actions/upload-artifact@v5
        with:
          name: steward-windows
          path: build/bin
          if-no-files-found: error

  test:
    needs: build
    runs-on: windows-2025
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - uses: actions/download-artifact@v6
        with:
          name: steward-windows
          path: build/bin
      - run: go test -timeout 30m -tags installer ./...
        env:
          CGO_ENABLED: "0"
