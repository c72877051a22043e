# shellcheck shell=bash
# Drives the language server from a real Neovim, set up as the manual says, in each position encoding. Then it runs
# the random edits at their full size.
need_neovim

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
sed -n '/^```lua$/,/^```$/{/^```/!p}' docs/editors.md >"$scratch/setup.lua"
for encoding in utf-8 utf-16; do
  cp -R fixtures/product "$scratch/$encoding"
  (
    script=$PWD/.ci/editor/neovim.lua
    cd "$scratch/$encoding" || exit
    export XDG_STATE_HOME=$scratch/state XDG_CACHE_HOME=$scratch/cache
    nvim --clean -n -l "$script" "$scratch/setup.lua" "$encoding"
    docugraph validate --strict
  )
done
go test ./internal/serve/lsp -run AfterRandomEdits -lsp.rounds 40
