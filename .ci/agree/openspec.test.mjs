// Both programs must be on the PATH. After every edit, by either, the two must count the same tasks.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { repository } from "./repository.mjs";

function project(t) {
  const { root, run } = repository(t);
  run(root, "openspec", "init", "--tools", "none");
  writeFileSync(join(root, "README.md"), "# Clock\n");
  /** A validator that finds faults fails, and still prints its report. */
  function json(...command) {
    try {
      return JSON.parse(run(root, ...command));
    } catch (error) {
      if (error.status !== 1) throw error;
      return JSON.parse(error.stdout);
    }
  }
  const theirs = (...args) => json("openspec", ...args, "--json");
  const ours = (...args) => json("docugraph", ...args, "--format", "json");

  /** Returns how many tasks both count. */
  function agree(edit) {
    const tasks = ours("graph").nodes.filter((node) => node.kind === "task");
    const want = theirs("list").changes.map(({ name, totalTasks, completedTasks }) => ({ name, totalTasks, completedTasks }));
    const got = want.map(({ name }) => {
      const own = tasks.filter((task) => task.path.startsWith(`openspec/changes/${name}/`));
      return { name, totalTasks: own.length, completedTasks: own.filter((task) => task.status === "DONE").length };
    });
    assert.deepEqual(got, want, `they differ after ${edit}`);
    return want.reduce((sum, change) => sum + change.totalTasks, 0);
  }
  const editWith = (program) => (...args) => {
    run(root, program, ...args);
    return agree([program, ...args].join(" "));
  };
  return {
    root, theirs, ours, agree,
    openspec: editWith("openspec"),
    docugraph: editWith("docugraph"),
    /** OpenSpec has no command that writes a change's files: its agent does. */
    write(file, ...lines) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), [...lines, ""].join("\n"));
    },
    errors: () => ours("validate").diagnostics.filter((found) => found.severity === "error").map((found) => found.code),
  };
}

const proposal = ["## Why", "Readers lose the alarms that they set, every time that the clock is restarted.", "## What Changes", "- Keep them."];
const requirement = (title, ...scenarios) => [
  `### Requirement: ${title}`, "The clock SHALL do so.",
  ...scenarios.flatMap((name) => ["", `#### Scenario: ${name}`, "- **WHEN** it starts", "- **THEN** it does"]),
];

test("a change from its creation to the archive", (t) => {
  const { openspec, docugraph, theirs, ours, write, agree, errors } = project(t);
  const change = "openspec/changes/keep-alarms", tasks = `${change}/tasks.md`;
  openspec("new", "change", "keep-alarms");
  write(`${change}/proposal.md`, ...proposal);
  write(`${change}/specs/alarms/spec.md`, "## ADDED Requirements", ...requirement("Keep alarms", "Restart"));
  write(tasks, "## 1. Store", "", "- [ ] 1.1 Write the file", "  - [ ] 1.1.1 Lock it", "", "## 2. Documentation", "", "- [ ] 2.1 Describe it");
  assert.equal(agree("the tasks were written"), 3);

  assert.equal(docugraph("task", "create", "Translate it", "--parent", tasks, "--criterion", "No word is left."), 4);
  docugraph("start", `${tasks}#1.1.1`);
  docugraph("done", `${tasks}#1.1.1`);
  docugraph("task", "update", `${tasks}#2.1`, "--title", "Write the manual", "--description", "One page.");
  const open = () => theirs("instructions", "apply", "--change", "keep-alarms").tasks.filter((task) => !task.done);
  assert.deepEqual(open().map((task) => task.description), ["1.1 Write the file", "2.1 Write the manual", "2.2 Translate it"]);
  assert.deepEqual(ours("next").tasks.map((task) => task.id), ["1.1", "2.1", "2.2"].map((id) => `${tasks}#${id}`));

  for (const id of ["1.1", "2.1", "2.2"]) {
    docugraph("start", `${tasks}#${id}`);
    if (id === "2.2") docugraph("report", `${tasks}#${id}`, "--pass", "AC-1");
    docugraph("done", `${tasks}#${id}`, "--comment", "Finished.");
  }
  assert.equal(theirs("instructions", "apply", "--change", "keep-alarms").state, "all_done");
  assert.equal(theirs("validate", "keep-alarms", "--strict").items[0].valid, true);

  openspec("archive", "keep-alarms", "--yes");
  assert.deepEqual(ours("task", "list").tasks, []);
  assert.deepEqual(errors(), []);
  assert.match(JSON.stringify(ours("show", "openspec/specs/alarms/spec.md")), /Requirement: Keep alarms/);
});

test("every mark, list and heading", (t) => {
  const { openspec, write, agree } = project(t);
  openspec("new", "change", "odd");
  const marks = [" ", "x", "X", " x", "", "~", "-", ">", "?", "!", "✓", "P"];
  const headings = ["Dependencies", "Prerequisites", "Acceptance Criteria", "Notes", "Out of Scope", "Review Checklist"];
  write("openspec/changes/odd/tasks.md",
    ...marks.map((mark, i) => `- [${mark}] 1.${i + 1} Part ${i}`), "- [A](https://example.com)", "",
    "1. [ ] In an ordered list", "", "+ [x] After a plus", "  * [ ] A step", "",
    ...headings.flatMap((heading, i) => [`## ${heading}`, `- [ ] ${i + 2}.1 Numbered`, `- [x] Not numbered ${i}`, ""]));
  assert.equal(agree("the tasks were written"), marks.length + 3 + 2 * headings.length);
});

test("a schema with a task list in each subfolder", (t) => {
  const { root, openspec, docugraph, write } = project(t);
  openspec("schema", "fork", "spec-driven", "layered");
  const schema = "openspec/schemas/layered/schema.yaml";
  write(schema, readFileSync(join(root, schema), "utf8").replace(/(generates|tracks): tasks\.md/g, '$1: "**/tasks.md"'));
  openspec("new", "change", "sync", "--schema", "layered");
  write("openspec/changes/sync/backend/tasks.md", "- [ ] 1.1 Serve", "- [ ] 1.2 Log");
  write("openspec/changes/sync/frontend/tasks.md", "- [ ] 1.1 Render");
  assert.equal(docugraph("start", "openspec/changes/sync/frontend/tasks.md#1.1"), 3);
  docugraph("done", "openspec/changes/sync/frontend/tasks.md#1.1");
});

test("a delta is an error where OpenSpec will not archive it", (t) => {
  const deltas = [
    [[], "## MODIFIED Requirements", ...requirement("Ring", "On time", "Late")],
    [["unknown-requirement"], "## MODIFIED Requirements", ...requirement("Rings", "On time")],
    [["missing-scenario"], "## MODIFIED Requirements", ...requirement("Ring", "Late")],
    [["missing-scenario"], "## ADDED Requirements", ...requirement("Snooze")],
  ];
  for (const [codes, ...lines] of deltas) {
    const { root, openspec, write, errors } = project(t);
    write("openspec/specs/alarms/spec.md", "# Alarms", "## Purpose", proposal[1], "## Requirements", ...requirement("Ring", "On time"));
    write("openspec/changes/c/proposal.md", ...proposal);
    write("openspec/changes/c/specs/alarms/spec.md", ...lines);
    assert.deepEqual(errors(), codes, lines.join("\n"));
    try {
      openspec("archive", "c", "--yes");
    } catch (error) {
      if (error.status !== 1) throw error;
    }
    assert.equal(existsSync(join(root, "openspec/changes/c")), codes.length > 0, lines.join("\n"));
  }
});

test("the changes of the project in OPENSPEC_PROJECT, archived ones too", { skip: !process.env.OPENSPEC_PROJECT }, (t) => {
  const { root, agree } = project(t);
  cpSync(join(process.env.OPENSPEC_PROJECT, "openspec"), join(root, "openspec"), { recursive: true });
  const changes = join(root, "openspec/changes");
  t.diagnostic(`${agree("it was copied")} live tasks`);
  for (const name of readdirSync(join(changes, "archive"))) renameSync(join(changes, "archive", name), join(changes, name));
  t.diagnostic(`${agree("the archive was unpacked")} tasks in all`);
});
