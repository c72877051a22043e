# The code and its tests compile for the systems on which nothing here runs them.
# shellcheck shell=bash
for target in darwin/arm64 windows/amd64; do
  GOOS=${target%/*} GOARCH=${target#*/} go vet ./...
  echo "$target compiles"
done
