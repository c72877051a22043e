version: "2"
linters:
  default: standard
  enable: [bidichk, bodyclose, durationcheck, errorlint, gocheckcompilerdirectives, makezero, misspell, nilnesserr, unconvert, unparam]
  settings:
    misspell:
      ignore-rules: [cancelled]
  exclusions:
    presets: [std-error-handling]
    rules:
      # The vocabulary holds words of other languages.
      - path: internal/vocab/words.go
        linters: [misspell]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
