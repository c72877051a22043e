# shellcheck shell=bash
# Makes projects with the real Backlog.md, edits them with each tool in turn, and compares what the two report.
need_node

version=1.52.0 # docs/layouts/backlog.md names it too
prefix=$DOCUGRAPH_TOOLS/backlog.md-$version
[ -x "$prefix/node_modules/.bin/backlog" ] ||
  npm install --prefix "$prefix" --no-audit --no-fund --ignore-scripts --save-exact "backlog.md@$version"
grep -qF "$version" docs/layouts/backlog.md || { echo "docs/layouts/backlog.md must name version $version" >&2; exit 1; }

PATH=$prefix/node_modules/.bin:$PATH DO_NOT_TRACK=1 node --test --test-reporter=spec .ci/backlog/agree.test.mjs
