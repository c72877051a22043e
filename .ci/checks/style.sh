# The Go code is formatted, go.mod is tidy, and the shell scripts pass shellcheck.
# shellcheck shell=bash
unformatted=$(git ls-files -z '*.go' | xargs -0 gofmt -l)
[ -z "$unformatted" ] || { echo "run gofmt -w on: $unformatted"; exit 1; }

go mod tidy -diff || { echo "run go mod tidy"; exit 1; }

need_shellcheck
git ls-files -z .ci/run '*.sh' | xargs -0 shellcheck --exclude=SC2016,SC2059
