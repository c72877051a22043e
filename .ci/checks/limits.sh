# Hostile files, one project each, under 1 GiB of memory and 10 s of CPU. The process must end by
# itself, name the limit where one is passed, and still serve the project's sound task.
# shellcheck shell=bash
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# repeat COUNT FORMAT prints the format, with %d as the count so far.
repeat() { awk -v count="$1" -v text="$2" 'BEGIN { for (i = 1; i <= count; i++) printf text, i }'; }

capped() {
  # The data limit counts what is written; the Go runtime's address reservations are not.
  (ulimit -d $((1024 * 1024)) -t 10 && exec docugraph --no-cache --root "$scratch/project" "$@")
}

# survives NAME FILE EXPECTED reads the file from stdin. EXPECTED is text that validate must print.
survives() {
  rm -rf "$scratch/project" && mkdir "$scratch/project"
  printf '# US-01: Story\n\nThe sound story.\n' >"$scratch/project/US-01.md"
  printf -- '---\nparent: US-01\n---\n# BE-01: Task\n' >"$scratch/project/BE-01.md"
  cat >"$scratch/project/$2"
  local code=0
  capped validate --show info >"$scratch/out" 2>"$scratch/err" || code=$?
  if [ "$code" -gt 1 ] || ! grep -qF -- "$3" "$scratch/out" || ! capped bundle BE-01 2>>"$scratch/err" | grep 'The sound story' >/dev/null; then
    echo "FAIL $1: exit $code, wanted \"$3\""
    cut -c-200 "$scratch/out" "$scratch/err" | sed -n 1,4p
    touch "$scratch/failed"
  else
    echo "ok   $1"
  fi
}

limit='[limit-exceeded]'
contract='openapi: 3.0.3\ninfo: {title: t, version: "1"}\npaths:\n  /a:\n    get:\n      operationId: a\n      responses:\n        "200": {description: d, content: {a/b: {schema: {$ref: "#/components/schemas/S1"}}}}\n'
operations() {
  printf 'openapi: 3.0.3\ninfo: {title: t, version: "1"}\npaths:\n'
  repeat "$1" '  /a%d:\n    get:\n      responses: {"200": {description: d}}\n'
}
aliases() { awk 'BEGIN { print "a0: &a0 [x]"; for (i = 1; i <= 30; i++) { printf "a%d: &a%d [", i, i; for (j = 0; j < 9; j++) printf "*a%d,", i - 1; print "]" } }'; }

head -c 40000000 /dev/zero | tr '\0' x | survives 'a huge file' bad.md "$limit"
{ echo ---; aliases; echo ---; } | survives 'aliases in front matter' bad.md "$limit"
{ printf -- '---\na: '; repeat 200000 '['; printf '\n---\n'; } | survives 'nested front matter' bad.md 'bad.md:'
{ echo ---; repeat 3000000 'a: b\n'; echo ---; } | survives 'long front matter' bad.md "$limit"
{ printf -- '---\na: &a\n  b: *a\n'; repeat 20000 '  c%d: d\n'; echo ---; } | survives 'an alias inside itself' bad.md "$limit"
{ printf '+++\na = '; repeat 200000 '['; printf '\n+++\n'; } | survives 'nested TOML' bad.md 'documents'
{ printf '+++\na'; repeat 100000 '.a'; printf ' = 1\n+++\n'; } | survives 'a dotted key in TOML' bad.md 'documents'
repeat 1000000 '>' | survives 'nested quotes' bad.md "$limit"
{ repeat 500000 '- '; echo x; } | survives 'nested lists' bad.md "$limit"
{ repeat 2000 '|a'; echo '|'; repeat 2000 '|-'; echo '|'; repeat 20000 '|x\n'; } | survives 'a wide table' bad.md "$limit"
{ printf '|a|b|\n|-|-|\n'; repeat 1000000 '|T-%d|x|\n'; } | survives 'a long table' bad.md "$limit"
repeat 1000000 '[x]\n' | survives 'brackets' bad.md "$limit"
echo 'Depends on: Stories 1-999999999' | survives 'a range' BE-02.md "$limit"
repeat 100000 'Depends on: US-1–US-499\n\n' | survives 'many ranges' BE-02.md "$limit"
repeat 5000000 '# h\n' | survives 'many headings' bad.md "$limit"
repeat 1000000 '- [ ] T%d task\n' | survives 'many tasks' tasks.md "$limit"
repeat 199000 '# h\n' | survives 'headings, just within the limit' bad.md 'documents'
repeat 199000 '# REQ-1: Again\n' | survives 'one ID, over and over' bad.md 'documents'
repeat 199000 '- [ ] T%d task\n' | survives 'tasks, just within the limit' tasks.md 'documents'
repeat 199000 '- [a](gone-%d.md)\n' | survives 'broken links, just within the limit' BE-02.md 'documents'
repeat 5000000 'a\n\n' | survives 'many paragraphs' bad.md 'documents'
repeat 1000000 'US-%d ' | survives 'many references' BE-02.md 'documents'
{ repeat 5000000 'word '; repeat 1000 '[a](gone-%d.md) '; } | survives 'faults at the end of a long line' BE-02.md 'gone-1.md'
{ echo 'development_status:'; repeat 150000 '  1-%d-story: done\n'; } | survives 'a long sprint' sprint-status.yaml 'documents'
{ echo 'site_name: a'; aliases; } | survives "aliases in a site's settings" mkdocs.yml 'documents'
repeat 3000000 '// BE-%d\n' | survives 'a huge source file' main.go 'documents'
repeat 2000000 '*a _b ' | survives 'unclosed emphasis' bad.md 'documents'
{ printf '# '; repeat 1000000 '_[`'; } | survives 'marks in a heading' bad.md 'documents'
repeat 39000 '```\n<<<<<<< a\n>>>>>>> b\n```\n' | survives 'examples of conflicts' bad.md 'documents'
repeat 39000 '**t%d**\n|Column|Type|\n|-|-|\n|a|b|\n\n' | survives 'tables under bold lines' database.md 'documents'
repeat 10000 '## t\n|Column|Type|\n|-|-|\n|a|FK → u.id|\n## u\n|Column|Type|\n|-|-|\n|a|b|\n' | survives 'one table, over and over' database.md 'documents'
repeat 200000 '<!-- ' | survives 'unclosed comments' bad.md 'documents'
{ printf "$contract"; aliases | sed 's/^/x-/'; } | survives 'aliases in a contract' openapi.yaml "$limit"
{
  printf "${contract}components:\n  schemas:\n"
  awk 'BEGIN { for (i = 1; i <= 20000; i++) printf "    S%d: {items: {$ref: \"#/components/schemas/S%d\"}}\n", i, i % 20000 + 1 }'
} | survives 'a long chain of $ref' openapi.yaml '3000000 steps'
operations 39000 | survives 'operations, just within what is checked' openapi.yaml 'documents'
operations 140000 | survives 'many operations' openapi.yaml '200000 values'
{
  printf '{"openapi":"3.0.3","x":"'; repeat 5000000 x
  printf '","components":{"schemas":{'; repeat 20000 '"S%d":{"$ref":"#/components/schemas/T"},'; printf '"U":{}}}}'
} | survives 'broken references in minified JSON' openapi.json "$limit"
{ printf '{"openapi":"3.0.3","paths":{},"x":'; repeat 2000000 '['; } | survives 'nested JSON' openapi.json "$limit"
{ printf 'CREATE TABLE t '; repeat 5000000 '('; } | survives 'nested SQL' schema.sql 'documents'
{ printf 'CREATE TABLE t (a int);\nDO $$'; repeat 15000000 ',;'; } | survives 'a long DO block' schema.sql 'documents'
repeat 800000 'CREATE TABLE t%d (a int);\n' | survives 'many tables' schema.sql "$limit"

[ ! -e "$scratch/failed" ]
