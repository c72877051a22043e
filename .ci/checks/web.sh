# shellcheck shell=bash
# Lints and type-checks the page's script, drives the binary with the TypeScript MCP SDK, and drives
# the page in Chromium. It needs Node 20 or later, and installs the rest.

if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi

cd .ci/web || exit
npm ci --no-audit --no-fund --ignore-scripts
npx biome ci --error-on-warnings --config-path . ./*.js ../../internal/web/assets/*.js
npx tsc
node --test --test-concurrency=1 --test-reporter=spec mcp.test.js page.test.js
