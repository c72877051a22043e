# The tests again under the race detector, which needs cgo.
# shellcheck shell=bash
need_c_compiler
CGO_ENABLED=1 go test -race -timeout 30m ./...
