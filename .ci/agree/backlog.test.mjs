// Both programs must be on the PATH. After every edit, by either, the two must list the same tasks.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { repository } from "./repository.mjs";

const usualStatuses = { "To Do": "TODO", "In Progress": "IN_PROGRESS", Done: "DONE" };
const usualPriorities = { high: "high", medium: "normal", low: "low" };

/** Has Backlog.md set up a folder of a repository. Statuses and priorities say what its words must mean to docugraph. */
function project({ root, run }, { folder = "", init = [], statuses = usualStatuses, priorities = usualPriorities } = {}) {
  const dir = join(root, folder);
  mkdirSync(dir, { recursive: true });
  run(dir, "backlog", "init", "demo", "--defaults", "--integration-mode", "none",
    "--check-branches", "false", "--include-remote", "false", ...init);
  const theirs = (...args) => JSON.parse(run(dir, "backlog", ...args, "--json"));
  const ours = (...args) => JSON.parse(run(root, "docugraph", ...args, "--format", "json"));
  const byID = (a, b) => a.id.localeCompare(b.id);

  function agree(edit) {
    const list = (...filter) => ours("task", "list", "--limit", "100", ...filter).tasks
      .filter((task) => task.path.startsWith(folder) && /(?<!archive)\/tasks\//.test(task.path));
    const idOf = (path) => /([a-z]+-[\d.]+) - [^/]*$/.exec(path)?.[1].toUpperCase() ?? path;
    const ready = list("--ready").map((task) => task.path);
    const got = list("--status", "any").map((task) => ({
      id: idOf(task.path), title: task.title, status: task.status, priority: task.priority,
      parent: task.parent_id ? idOf(task.parent_id) : null, ready: ready.includes(task.path),
    }));
    const want = theirs("task", "list").tasks.map((task) => ({
      id: task.id, title: task.title, status: statuses[task.status], priority: task.priority ? priorities[task.priority] : "normal",
      // Backlog.md also calls work ready that has begun.
      parent: task.parentTaskId, ready: task.isReady && statuses[task.status] === "TODO",
    }));
    assert.ok(want.length > 0, `Backlog.md lists no task after ${edit}`);
    assert.deepEqual(got.sort(byID), want.sort(byID), `they differ after ${edit}`);
  }
  const editWith = (cwd, program) => (...args) => {
    run(cwd, program, ...args);
    agree([program, ...args].join(" "));
  };
  return {
    backlog: editWith(dir, "backlog"),
    docugraph: editWith(root, "docugraph"),
    ours,
    view: (id) => theirs("task", "view", id).task,
    /** Replaces or adds lines of the configuration. */
    configure(file, ...lines) {
      const isReplaced = (old) => lines.some((line) => old.startsWith(`${line.split(":")[0]}:`));
      const kept = readFileSync(join(dir, file), "utf8").split("\n").filter((old) => !isReplaced(old));
      writeFileSync(join(dir, file), [...kept, ...lines, ""].join("\n"));
    },
  };
}

test("a project with the default settings", (t) => {
  const { backlog, docugraph, ours, view } = project(repository(t));
  const create = ["task", "create", "Store: the 'notes'", "--external-id", "key-1"];
  docugraph(...create, "--category", "simple", "--priority", "normal", "--description", "Keep them.", "--criterion", "They are kept.");
  backlog("task", "create", "List the notes", "--dep", "TASK-1", "--priority", "high");
  backlog("doc", "create", "Guide");
  docugraph("task", "create", "Search", "--depends-on", "TASK-1,doc-1", "--priority", "critical");
  assert.deepEqual(view("TASK-3").dependencies, ["TASK-1"]);
  assert.match(view("TASK-3").documentation[0], /doc-1 - Guide\.md$/);
  docugraph("task", "create", "Sort them", "--parent", "TASK-2");
  backlog("task", "create", "Page them", "--parent", "TASK-2");
  docugraph("task", "create", "Count them", "--parent", "TASK-2");
  assert.equal(view("TASK-2.3").title, "Count them");

  backlog("task", "edit", "TASK-1", "--plan", "Write a file.", "--ac", "Old ones stay.", "--description", "Keep them all.");
  docugraph(...create); // a retry, which must still find its task
  assert.equal(ours("task", "show", "TASK-1").category, "simple");
  assert.equal(ours("task", "show", "TASK-1").description, "Keep them all.");
  assert.equal(ours("task", "list", "--status", "any", "--limit", "100").tasks.length, 6);

  docugraph("task", "update", "TASK-2", "--title", "Show the notes", "--description", "Newest first.", "--criterion", "All show.");
  assert.equal(view("TASK-2").description, "Newest first.");
  assert.deepEqual(view("TASK-2").acceptanceCriteria.map((criterion) => criterion.text), ["All show."]);

  docugraph("start", "TASK-1");
  docugraph("report", "TASK-1", "--pass", "AC-1");
  backlog("task", "edit", "TASK-1", "--check-ac", "2");
  docugraph("done", "TASK-1", "--comment", "Stored in one file.");
  assert.deepEqual(view("TASK-1").acceptanceCriteria.map((criterion) => criterion.checked), [true, true]);
  assert.match(view("TASK-1").finalSummary, /Stored in one file\./);

  backlog("task", "complete", "TASK-1");
  docugraph("task", "update", "TASK-1", "--status", "todo");
  assert.equal(view("TASK-2").isReady, false);
  backlog("task", "edit", "TASK-1", "--status", "Done");
  backlog("task", "archive", "TASK-3");
});

test("a project with its own folder, prefix, statuses and priorities", (t) => {
  const { backlog, docugraph, view, configure } = project(repository(t), {
    init: ["--backlog-dir", "planning/work", "--config-location", "root", "--task-prefix", "shop", "--zero-padded-ids", "3"],
    statuses: { Someday: "DISCOVERY", Lined: "TODO", Cooking: "IN_PROGRESS", Verified: "REVIEW_READY", Live: "DONE" },
    priorities: { must: "high", should: "normal", could: "low" },
  });
  configure("backlog.config.yml", 'default_status: "Lined"', 'statuses: ["Someday", "Lined", "Cooking", "Verified", "Live"]',
    'priorities: ["Must", "Should", "Could"]', 'definition_of_done: ["Tests pass"]');
  docugraph("task", "create", "Take orders", "--priority", "high");
  assert.deepEqual(view("SHOP-001").definitionOfDone.map((check) => check.text), ["Tests pass"]);
  docugraph("task", "create", "Check the stock", "--parent", "SHOP-001");
  backlog("task", "create", "Ship", "--dep", "SHOP-001.01", "--priority", "could");
  backlog("task", "create", "Refund", "--status", "Someday");
  docugraph("start", "SHOP-001.01");
  backlog("task", "edit", "SHOP-001.01", "--status", "Verified");
  docugraph("task", "accept", "SHOP-001.01");
  assert.equal(view("SHOP-002").isReady, true);
});

test("a backlog in each package", (t) => {
  const shared = repository(t);
  const [api, web] = ["packages/api/", "packages/web/"].map((folder) => project(shared, { folder }));
  api.backlog("task", "create", "Serve");
  api.backlog("task", "create", "Log");
  web.backlog("task", "create", "Render");
  const render = "packages/web/backlog/tasks/task-1 - Render.md";
  web.docugraph("task", "create", "Style", "--depends-on", render);
  assert.deepEqual(web.view("TASK-2").dependencies, ["TASK-1"]);
  web.docugraph("start", render);
  api.backlog("task", "create", "Limit", "--dep", "TASK-1");
  web.docugraph("done", render);
  api.docugraph("validate");
  assert.equal(api.view("TASK-3").isReady, false);
});
