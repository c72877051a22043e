# Installs what a check needs and the machine lacks: Debian's packages for the whole machine, and
# all else in DOCUGRAPH_TOOLS.
# shellcheck shell=bash
export DOCUGRAPH_TOOLS=${DOCUGRAPH_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/docugraph-ci}
export PATH=$DOCUGRAPH_TOOLS/bin:$PATH
mkdir -p "$DOCUGRAPH_TOOLS/bin"

have() { command -v "$1" >/dev/null; }

# from_debian PACKAGE...
from_debian() {
  have apt-get || { echo "install $*, then run this again" >&2; return 1; }
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
  echo "installing $* with apt"
  "${apt[@]}" update || true # an unrelated source may be down; the install says if it matters
  "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

# from_conda PACKAGE=VERSION PROGRAM... fails where there is no micromamba.
from_conda() {
  local package=$1 prefix=$DOCUGRAPH_TOOLS/${1/=/-} program
  shift
  if [ ! -x "$prefix/bin/$1" ]; then
    have micromamba || return
    echo "installing $package with micromamba"
    micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "$package" || return
  fi
  for program; do ln -sf "$prefix/bin/$program" "$DOCUGRAPH_TOOLS/bin/$program"; done
  hash -r
}

# go_tool NAME PACKAGE VERSION prefers conda-forge's build, since compiling one takes minutes.
go_tool() {
  local prefix=$DOCUGRAPH_TOOLS/$1-$3
  from_conda "$1=$3" "$1" && return
  echo "installing $1 $3 with go"
  GOBIN=$prefix/bin go install "$2@v$3"
  ln -sf "$prefix/bin/$1" "$DOCUGRAPH_TOOLS/bin/$1"
}

# Debian's base system has no certificates, without which Go can fetch no module.
need_certificates() { ! have apt-get || [ -s /etc/ssl/certs/ca-certificates.crt ] || from_debian ca-certificates; }

need_git() { have git || from_debian git; }

need_c_compiler() { echo '#include <stdlib.h>' | "$(go env CC)" -E - &>/dev/null || from_debian gcc libc6-dev; }

need_shellcheck() { have shellcheck || from_conda shellcheck=0.11.0 shellcheck || from_debian shellcheck; }

# Debian 12's Neovim is too old, so without micromamba it comes from apt only on a later system.
need_neovim() {
  local is_recent=(nvim --clean --headless -c 'if has("nvim-0.11") | quit | else | cquit | endif')
  "${is_recent[@]}" 2>/dev/null || from_conda nvim=0.12 nvim || from_debian neovim
  "${is_recent[@]}" || { echo "install Neovim 0.11 or later, or micromamba, then run this again" >&2; return 1; }
}

need_chromium() { [ -n "${CHROMIUM:-}" ] || have chromium || from_debian chromium fonts-dejavu-core; }

have_node() { have npm && node -e "process.exit(parseInt(process.versions.node) < $1 ? 1 : 0)"; }

# need_node [MAJOR]. Debian 12 has Node 18, so our own scripts keep to what that can run; another tool may need more.
need_node() {
  local least=${1:-18}
  have_node "$least" || from_conda nodejs=22 node npm npx || from_debian nodejs npm
  have_node "$least" || { echo "install Node $least or later with npm, then run this again" >&2; return 1; }
}

# from_npm PACKAGE VERSION PROGRAM installs a tool without running its install scripts.
from_npm() {
  local prefix=$DOCUGRAPH_TOOLS/$3-$2
  [ -x "$prefix/node_modules/.bin/$3" ] ||
    npm install --prefix "$prefix" --no-audit --no-fund --ignore-scripts --save-exact "$1@$2"
  ln -sf "$prefix/node_modules/.bin/$3" "$DOCUGRAPH_TOOLS/bin/$3"
  hash -r
}
