# As a user who is not root: confinement under Ubuntu's AppArmor, with the remedy that `steward doctor` gives, and PostgreSQL.
name: Linux

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: build/linux/need.sh apparmor-profiles bubblewrap
      - run: sudo ln -sf /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
      - run: sudo systemctl reload apparmor
      - run: go test ./internal/sandbox ./internal/shell ./internal/pathguard

  postgres:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      # Ubuntu 24.04's pgvector is too old.
      - uses: mamba-org/setup-micromamba@v2
      - run: build/linux/postgres.sh go test ./internal/index/...
      - run: build/linux/postgres.sh go test -run Share ./internal/engine
