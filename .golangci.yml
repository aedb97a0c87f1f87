version: "2"

run:
  tests: true
  timeout: 15m

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - predeclared
    - reassign
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*database/sql.Tx).Rollback # deferred, and a no-op after Commit
    nolintlint:
      require-explanation: true
      require-specific: true
    predeclared:
      ignore: [real] # pathguard's term for a resolved path
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,*testing.B,testing.TB" }]
        - name: context-keys-type
        - name: dot-imports
        - name: error-return
        - name: errorf
        - name: exported
          arguments: [disableStutteringCheck]
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unreachable-code
        - name: var-declaration
    staticcheck:
      checks:
        - all
        - -ST1005 # errors that reach the user are whole sentences
        - -QF1001 # De Morgan's laws do not always make a condition clearer
  exclusions:
    paths:
      - frontend/node_modules
    rules:
      # A handle that was written to is closed in line, where the error is checked.
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(\)$'
      - linters: [errcheck]
        path: _test\.go
        text: Close. is not checked
      - linters: [revive]
        path: ^protocol/
        text: exported method \w+\.Type should have comment

formatters:
  enable: [gofmt, gci]
  settings:
    gci:
      sections: [standard, default, prefix(steward)]
      custom-order: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
