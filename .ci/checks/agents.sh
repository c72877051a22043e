# shellcheck shell=bash
# The tests of many agents at their full size; `go test ./...` runs fewer rounds of them.
go test ./internal/e2e -run '^TestAgents' -timeout 20m -agents.full
