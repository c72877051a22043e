// Drives the page in Chromium, as a person would. The steps share one project, in order.

import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openTab } from "./browser.js";
import { copyProject, run, serve } from "./harness.js";

const token = "a-token-for-the-checks";
const root = copyProject();
const server = await serve(root, token);
const { page, faults } = await openTab(server);

/** The browser reports each request that a test has cut off. */
const forgiveAborts = () => faults.push(...faults.splice(0).filter((fault) => !fault.includes("ERR_FAILED")));

/** @param {string[]} words */
const json = (...words) => JSON.parse(run(root, ...words, "--format", "json"));

test("signing in leads on to the page that was asked for", async () => {
  await page.goto("/board");
  await page.getByLabel("token").fill("not the token");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").waitFor();
  await page.getByLabel("token").fill(token);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Board" }).waitFor();
  assert.equal(await page.evaluate(() => document.cookie), "");
  assert.match(await page.locator("#visitor").innerText(), /review/);
});

test("a node is found by keyboard, and its drawing zooms, pans and leads on", async () => {
  await page.goto("/");
  await page.keyboard.press("/");
  await page.keyboard.type("sixth attempt");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/search?*");
  await page.keyboard.press("/");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/node/BE-01");

  const drawing = page.locator(".drawing > svg");
  const view = async () =>
    String(await drawing.getAttribute("viewBox"))
      .split(" ")
      .map(Number);
  const [, , fitted] = await view();
  await page.getByRole("button", { name: "Zoom in" }).click();
  const [left, , zoomed] = await view();
  assert.ok(zoomed < fitted);
  await page.locator(".box.focus").hover();
  await page.mouse.down();
  await page.mouse.move(1270, 400, { steps: 4 });
  await page.mouse.up();
  assert.ok((await view())[0] < left, "dragging a box pans, and does not follow its link");
  await page.getByRole("button", { name: "Fit" }).click();
  await page.locator('.box[data-id="IX-01"]').click();
  await page.waitForURL("**/node/IX-01");
});

test("the preview of a bundle is what the command line gives, at any depth", async () => {
  await page.goto("/node/BE-01");
  await page.getByRole("link", { name: "Preview its bundle" }).click();
  await page.waitForURL("**/bundle/BE-01");
  assert.equal(await page.locator("#text").textContent(), run(root, "bundle", "BE-01"));
  await page.getByRole("textbox", { name: "Depth" }).fill("1");
  await page.locator("#map", { hasText: "ADR-01" }).waitFor();
  assert.match(page.url(), /depth=1/);
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByText("Copied.").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), run(root, "bundle", "BE-01", "--depth", "1"));
});

test("an entry of the map opens in place, and stays open through an update", async () => {
  const entry = page.locator("#map-ADR-01");
  await entry.locator("summary").click();
  await entry.locator(".prose h2").first().waitFor();
  appendFileSync(join(root, "docs/decisions/ADR-01_cookie-sessions.md"), "\nAdded while it was open.\n");
  await entry.getByText("Added while it was open.").waitFor();
});

test("a bundle that is not that of its settings is not copied", async () => {
  const budget = page.getByRole("textbox", { name: "Budget" });
  await budget.fill("lots");
  await page.locator("#budget-problem", { hasText: "whole number" }).waitFor();
  assert.equal(await page.locator("#text").count(), 0);
  await budget.fill("9000");
  await page.locator("#text").waitFor();

  await page.route("**/bundle/**", (route) => route.abort());
  await budget.fill("700");
  await page.getByText("not for these settings").waitFor();
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByText("Nothing was copied").waitFor();
  await page.unroute("**/bundle/**");
  await page.getByText("of 700 tokens").first().waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
  forgiveAborts();
});

test("a sentence has a bundle too", async () => {
  await page.goto("/bundle");
  await page.getByLabel("Find a task").fill("lock an account after failed attempts");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("#text").textContent(), run(root, "bundle", "--query", "lock an account after failed attempts"));
});

test("search keeps its kind as you type", async () => {
  await page.goto("/search?q=sign&kind=story");
  await page.getByLabel("Search", { exact: true }).fill("canvas");
  await page.getByRole("heading", { name: "canvas" }).waitFor();
  assert.deepEqual([...new Set(await page.locator("main .kind").allTextContents())], ["story"]);
});

test("a story that arrives is accepted with its evidence in view", async () => {
  await page.goto("/inbox");
  const { id } = json("story", "create", "Export a diagram", "--criterion", "It is a PNG.");
  run(root, "start", id);
  run(root, "report", id, "--pass", "AC-1", "--detail", "Opened export.png");
  run(root, "done", id);
  const review = page.locator(`#review-${id}`);
  await review.locator("pre", { hasText: "Opened export.png" }).waitFor();
  await review.getByRole("button", { name: "Accept" }).click();
  await review.waitFor({ state: "detached" });
  const { status, history } = json("story", "show", id);
  assert.deepEqual([status, history.at(-1).by, history.at(-1).surface], ["DONE", "person", "web"]);
});

test("a blocker is answered, and a draft survives a change meanwhile", async () => {
  const { id } = json("blocker", "raise", "BE-01", "--summary", "Two lock times", "--decision-needed", "15 or 30 minutes?");
  const blocker = page.locator(`#blocker-${id}`);
  await blocker.getByLabel("Answer").fill("Fifteen");
  run(root, "blocker", "raise", "BE-05", "--summary", "No price list", "--decision-needed", "Which prices?");
  await page.getByText("Which prices?").waitFor();
  await page.keyboard.type(" minutes, always.");
  await blocker.getByRole("button", { name: "Answer" }).click();
  await blocker.waitFor({ state: "detached" });
  assert.match(run(root, "bundle", "BE-01"), /Fifteen minutes, always\./);
});

test("a criterion is confirmed, and work is sent back with a comment", async () => {
  const review = page.locator("#review-FE-02");
  await review.getByRole("button", { name: "Confirm" }).click();
  await review.getByRole("button", { name: "Confirm" }).waitFor({ state: "detached" });
  assert.equal(json("task", "show", "FE-02").acceptance_criteria[1].status, "pass");
  await review.getByLabel("Comment", { exact: true }).fill("It stutters when zoomed out.");
  await review.getByRole("button", { name: "Send back" }).click();
  await review.waitFor({ state: "detached" });
  assert.match(run(root, "bundle", "FE-02"), /It stutters when zoomed out\./);
});

test("an edit shows without a reload, and the drawing stays where it was put", async () => {
  await page.goto("/node/BE-02");
  await page.getByRole("button", { name: "Zoom in" }).click();
  const view = await page.locator(".drawing > svg").getAttribute("viewBox");
  appendFileSync(join(root, "docs/tasks/BE-02_auth-logout.md"), "\nWritten while the page was open.\n");
  await page.getByText("Written while the page was open.").waitFor();
  assert.equal(await page.locator(".drawing > svg").getAttribute("viewBox"), view);
});

test("markup in a document stays text", async () => {
  const image = `<img src="${server.url}/missing" onerror="alert(1)">`;
  writeFileSync(join(root, "docs/tasks/BE-09_markup.md"), `# BE-09: ${image}\n\n<script>alert(2)</script>\n\n[Press](javascript:alert(3)) ${image}\n`);
  await page.goto("/node/BE-09");
  await page.getByText("<script>alert(2)</script>").waitFor();
  await page.locator("#prose").getByText("Press").click();
  assert.equal(await page.locator("main img, main script, #prose a").count(), 0);
});

test("the chosen theme lasts", async () => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.getByRole("button", { name: "light and dark" }).click();
  await page.reload();
  assert.notEqual(await background(), light);
});

test("the arrows lead from the picker's box into its list", async () => {
  await page.goto("/bundle?q=BE-02");
  await page.getByLabel("Find a task").press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/bundle/BE-02");
});

test("a link into the inbox shows its item below the bar", async () => {
  await page.setViewportSize({ width: 1280, height: 260 });
  await page.goto("/node/BE-05");
  await page.getByRole("link", { name: "A blocker waits" }).click();
  await page.waitForURL("**/inbox#*");
  const [bar, item] = await Promise.all([".bar", ":target"].map((selector) => page.locator(selector).boundingBox()));
  assert.ok(bar && item && item.y >= bar.height && item.y < 2 * bar.height, `the item starts at ${item?.y}`);
});

test("an answer that is too long is refused in words, and stays in its box", async () => {
  const answer = page.locator(":target").getByLabel("Answer");
  await answer.evaluate((box) => Object.assign(box, { value: "é ".repeat(160_000) }));
  await page.locator(":target").getByRole("button", { name: "Answer" }).click();
  assert.equal(await page.getByRole("alert").textContent(), "the body is over the limit of 1 MiB");
  assert.equal((await answer.inputValue()).length, 320_000);
});

test("an action that went through is not shown as failed when the view cannot be fetched", async () => {
  await page.route("**/inbox", (route) => route.abort());
  const blocker = page.locator(":target");
  await blocker.getByLabel("Answer").fill("The list of May.");
  await blocker.getByRole("button", { name: "Answer" }).click();
  await page.getByText("The server does not answer, so").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
  await page.unroute("**/inbox");
  await page.getByText("Which prices?").waitFor({ state: "detached" });
  forgiveAborts();
});

test("every view fits a phone", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const view of ["/", "/node/BE-01", "/bundle/BE-01", "/board", "/inbox", "/findings", "/trace", "/search?q=sign"]) {
    assert.equal((await page.goto(view))?.status(), 200, view);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
  }
});
