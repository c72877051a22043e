version: "2"
linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocognit
    - lll
    - makezero
    - misspell
    - nilnesserr
    - unconvert
    - unparam
  settings:
    gocognit:
      min-complexity: 30
    lll:
      line-length: 130
      tab-width: 1
    misspell:
      ignore-rules: [cancelled]
  exclusions:
    presets: [std-error-handling]
    rules:
      # A test's case reads best on one line, and its checks in one function.
      - path: _test\.go
        linters: [gocognit, lll]
      # A struct tag cannot be wrapped.
      - source: '`(json|flag):"'
        linters: [lll]
      # The vocabulary holds words of other languages.
      - path: internal/read/vocab/(words|topics)\.go
        linters: [misspell]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
