// A person follows and decides, in Chromium, the work of an agent in another worktree. The steps share one project, in order.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openTab } from "./browser.js";
import { addWorktree, copyProject, runAsAgent, serve } from "./harness.js";

const root = copyProject();
const worktree = addWorktree(root);
const { page } = await openTab(await serve(root, ""));

/** @param {string[]} words */
const agent = (...words) => runAsAgent(worktree, ...words);

/**
 * Clicks as a person does, who moves to a button; a pointer that rests while the page changes under it decides nothing.
 * @param {import("playwright-core").Locator} card
 * @param {string} name
 */
async function press(card, name) {
  await page.mouse.move(0, 0);
  await card.getByRole("button", { name }).click();
}

const story = agent("story", "create", "Export", "--criterion", "(must, founder_confirm): It feels quick.");
const task = agent("task", "create", "Write the PNG", "--parent", story.id);
const confirmation = page.locator(`[id="confirm-${story.id}@feature"]`);
const review = page.locator(`[id="review-${story.id}@feature"]`);

test("the board follows a task that only the worktree has", async () => {
  await page.goto("/board");
  const cardIn = (/** @type {string} */ column) => page.locator(`#column-${column} .tile[title="${task.id}"]`);
  await cardIn("TODO").getByText("on branch feature").waitFor();
  agent("start", task.id);
  await cardIn("IN_PROGRESS").getByText("claimed by builder").waitFor();
  agent("blocker", "raise", task.id, "--summary", "Two sizes", "--decision-needed", "Which size?");
  await cardIn("BLOCKED").waitFor();

  await page.goto("/inbox");
  await page.locator("#blockers").getByRole("link", { name: task.id }).click();
  await page.getByRole("heading", { name: "Write the PNG" }).waitFor();
  await page.getByRole("link", { name: "A blocker waits" }).click();
  await page.getByLabel("Answer").fill("The large one.");
  await press(page.locator("#blockers"), "Answer");
  await page.locator("#blockers").waitFor({ state: "detached" });
  agent("done", task.id);
  await page.goto("/board");
  await cardIn("unmerged").getByText("finished on branch feature").waitFor();
});

test("a refusal and a confirmation reach the agent at once, for the words that were shown", async () => {
  assert.throws(() => agent("done", story.id));
  await page.goto("/inbox");
  await confirmation.getByLabel("What you saw").fill("It takes a second.");
  await press(confirmation, "Not yet");
  await confirmation.locator("pre", { hasText: "It takes a second." }).waitFor();
  assert.match(agent("bundle", story.id).text, /did not confirm AC-1 .* It takes a second\./);

  await page.route("**/revision", async (route) => route.fulfill({ body: String(await page.locator("body").getAttribute("data-revision")) }));
  const file = join(worktree, story.path);
  writeFileSync(file, readFileSync(file, "utf8").replace("It feels quick.", "It is done in a minute."));
  await press(confirmation, "Confirm");
  await confirmation.getByRole("alert").filter({ hasText: "has changed since it was shown" }).waitFor();
  await page.unroute("**/revision");
  await confirmation.getByText("It is done in a minute.").waitFor();
  await press(confirmation, "Confirm");
  await confirmation.waitFor({ state: "detached" });
  assert.equal(agent("done", story.id).status, "REVIEW_READY");
});

test("a story that is finished there is sent back with a reason, and then accepted", async () => {
  await press(review, "Send back");
  await review.getByRole("alert").filter({ hasText: "Say why" }).waitFor();
  await review.getByLabel("Comment", { exact: true }).fill("It lacks a title.");
  await press(review, "Send back");
  await review.waitFor({ state: "detached" });
  assert.match(agent("bundle", story.id).text, /It lacks a title\./);
  agent("done", story.id);
  await press(review, "Accept");
  await review.waitFor({ state: "detached" });
  assert.equal(agent("story", "show", story.id).status, "DONE");
});

test("a double click decides one card, though the next has taken its place", async () => {
  const ids = ["One", "Two", "Three"].map((name) => agent("done", agent("story", "create", name).id).id);
  const statuses = () => ids.map((id) => agent("story", "show", id).status);
  const cards = ids.map((id) => page.locator(`[id="review-${id}@feature"]`));
  await page.setViewportSize({ width: 1280, height: 2400 });
  await page.goto("/inbox");
  await cards[2].waitFor();
  const box = await cards[0].getByRole("button", { name: "Accept" }).boundingBox();
  assert.ok(box);
  await page.mouse.click(box.x + 10, box.y + 10);
  await cards[0].waitFor({ state: "detached" });
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.deepEqual(await cards[1].getByRole("button", { name: "Accept" }).boundingBox(), box);
  await page.waitForFunction(() => !document.querySelector("[aria-busy]"));
  assert.deepEqual(statuses(), ["DONE", "REVIEW_READY", "REVIEW_READY"]);
});

test("typed text stays when its card goes", async () => {
  const { id } = agent("blocker", "raise", "BE-05", "--summary", "No price list", "--decision-needed", "Which prices?");
  await page.getByLabel("Answer").fill("Half a thought");
  await page.request.post(`/api/v1/blockers/${id}/answer`, { data: { answer: "Those of May." } });
  assert.equal(await page.locator("#drafts textarea").inputValue(), "Half a thought");
});
