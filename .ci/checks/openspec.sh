# Makes projects with the real OpenSpec, edits them with each tool in turn, and compares what the two report.
# With OPENSPEC_PROJECT=folder it also compares their counts of that project's tasks.
# shellcheck shell=bash
version=1.13.2
grep -qF "$version" docs/layouts/openspec.md || { echo "docs/layouts/openspec.md must name version $version" >&2; exit 1; }
need_node 20
from_npm @fission-ai/openspec "$version" openspec
node --test --test-reporter=spec .ci/agree/openspec.test.mjs
