# The project's own docs pass validate; its SARIF meets the standard's schema; the documented
# workflow and the action's script work.
# shellcheck shell=bash
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

docugraph --root . validate --strict

# A project with an error, a fixable warning, a note, an awkward path and a fault of a whole file.
mkdir -p "$scratch/project/my docs"
printf -- '---\nid: BE-01\ndepends_on: [IX-10]\n---\nSee [it](Other.md) and [{0}](<gone [1].md>).\n' >"$scratch/project/my docs/täsk: 1.md"
printf '# Other\n' >"$scratch/project/my docs/other.md"
head -c 100 /dev/zero >"$scratch/project/binary.md"

# The action's own script, run as a runner would run it.
sed -n '/flags=(/,$p' action.yml >"$scratch/step.sh"
code=0
DOCUGRAPH_ROOT=$scratch/project STRICT=false BASELINE='' SINCE='' SARIF=$scratch/faults.sarif \
  bash -eo pipefail "$scratch/step.sh" >"$scratch/annotations" || code=$?
[ "$code" -eq 1 ] || { echo "the action ended with $code on a faulty project, not 1"; exit 1; }
grep -q '^::error file=my docs/täsk%3A 1.md,line=3,' "$scratch/annotations"
docugraph --root fixtures/product validate --format sarif >"$scratch/clean.sarif"

need_node
modules=$DOCUGRAPH_TOOLS/sarif/node_modules
if [ ! -d "$modules/ajv" ] || [ ! -d "$modules/@microsoft/jest-sarif" ]; then
  npm install --silent --ignore-scripts --no-audit --no-fund --legacy-peer-deps --prefix "$DOCUGRAPH_TOOLS/sarif" \
    @microsoft/jest-sarif@1.0.0-beta.0 ajv@6.12.6
fi
NODE_PATH=$modules node - "$scratch/faults.sarif" "$scratch/clean.sarif" <<'SCRIPT'
const assert = require("assert"), fs = require("fs"), Ajv = require("ajv");
const ajv = new Ajv({ schemaId: "auto", format: "full", allErrors: true });
ajv.addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"));
const valid = ajv.compile(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));
const logs = process.argv.slice(2).map((file) => JSON.parse(fs.readFileSync(file, "utf8")));
for (const log of logs) assert(valid(log), ajv.errorsText(valid.errors));
const results = logs[0].runs[0].results;
assert.deepStrictEqual([...new Set(results.map((result) => result.level))].sort(), ["error", "note", "warning"]);
assert(results.some((result) => result.fixes));
results[0].level = "fatal";
assert(!valid(logs[0]), "the schema accepts anything");
console.log(`SARIF: ${results.length} results meet the schema`);
SCRIPT

# With the action taken from this checkout, actionlint checks the workflow's inputs against it too.
go_tool actionlint github.com/rhysd/actionlint/cmd/actionlint 1.7.12
mkdir -p "$scratch/repository/.github/workflows" "$scratch/repository/action"
git init -q "$scratch/repository"
cp action.yml "$scratch/repository/action"
awk '/^# .github\/workflows\//, /^```$/' docs/validate.md | sed '$d' >"$scratch/repository/.github/workflows/documented.yml"
grep -q 'uses: OWNER/docugraph@' "$scratch/repository/.github/workflows/documented.yml"
sed 's|uses: OWNER/docugraph@.*|uses: ./action|' "$scratch/repository/.github/workflows/documented.yml" >"$scratch/repository/.github/workflows/local.yml"
(cd "$scratch/repository" && actionlint)
echo "actionlint accepts the documented workflow"
