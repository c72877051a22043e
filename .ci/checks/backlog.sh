# Makes projects with the real Backlog.md, edits them with each tool in turn, and compares what the two report.
# shellcheck shell=bash
version=1.52.0
grep -qF "$version" docs/layouts/backlog.md || { echo "docs/layouts/backlog.md must name version $version" >&2; exit 1; }
need_node
from_npm backlog.md "$version" backlog
node --test --test-reporter=spec .ci/agree/backlog.test.mjs
