# Installs docugraph as a user would, by `go install` from a git URL and from a release archive, and
# runs its main job outside the checkout. With DOCUGRAPH_ALL_TARGETS=1 it builds all six archives.
# shellcheck shell=bash
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
module=$(go list -m)
version=v0.0.1
cp -R fixtures/product "$scratch/product"

# main_job BINARY
main_job() (
  export DOCUGRAPH_CACHE_DIR=$scratch/cache
  cd "$scratch/product" || exit
  "$1" version | grep -F "docugraph $version "
  "$1" bundle BE-01 >"$scratch/bundle"
  grep -qF 'operationId: loginUser' "$scratch/bundle"
  grep -qF 'password_hash' "$scratch/bundle"
  if grep -F 'canvas_layout' "$scratch/bundle"; then exit 1; fi
  cd "$(mktemp -d "$scratch/empty.XXXXXX")" || exit
  PATH=$(dirname "$1"):$PATH "$1" init --client all >/dev/null
  "$1" validate --strict
  "$1" bundle TASK-01 | grep -F '# US-01'
)

echo "from an archive"
host=$(go env GOOS)/$(go env GOARCH)
targets=(-targets "$host")
[ -z "${DOCUGRAPH_ALL_TARGETS:-}" ] || targets=()
go run ./internal/release -version "$version" -out "$scratch/dist" "${targets[@]}"
(cd "$scratch/dist" && sha256sum -c SHA256SUMS)
mkdir "$scratch/unpacked"
tar -xzf "$scratch/dist/docugraph_${version}_${host/\//_}.tar.gz" -C "$scratch/unpacked"
grep -qF spf13/cobra "$scratch/unpacked/THIRD_PARTY_LICENSES"
main_job "$scratch/unpacked/docugraph"

echo "by go install"
mkdir "$scratch/origin"
git ls-files -z | tar --null -T - -cf - | tar -xf - -C "$scratch/origin"
git -C "$scratch/origin" init -q
git -C "$scratch/origin" add -A -f
git -C "$scratch/origin" -c user.name=ci -c user.email=ci@example.invalid commit -qm Release
git -C "$scratch/origin" tag "$version"
# git is sent to the local copy and may use no other protocol. A module cache of its own keeps the
# made-up version out of the user's, and takes the dependencies from that.
proxies=file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY)
(
  cd "$scratch" || exit
  GIT_ALLOW_PROTOCOL=file GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$scratch/origin.insteadOf" GIT_CONFIG_VALUE_0="https://$module" \
    GOPRIVATE=${module%/*} GOPROXY=$proxies GOMODCACHE=$scratch/modules GOBIN=$scratch/bin \
    go install -trimpath "$module/cmd/docugraph@$version"
)
main_job "$scratch/bin/docugraph"
