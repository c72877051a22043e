# shellcheck shell=bash
# Lints and type-checks the page's script, drives the binary with the TypeScript MCP SDK, and drives
# the page in Chromium.
need_git
need_node
need_chromium

cd .ci/web || exit
npm ci --no-audit --no-fund --ignore-scripts
npx biome ci --error-on-warnings --config-path . ./*.js ../../internal/serve/web/assets/*.js
npx tsc
node --test --test-concurrency=1 --test-reporter=spec mcp.test.js page.test.js worktree.test.js
