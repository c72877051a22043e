import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";

/** Starts the Chromium that CHROMIUM names, or the one on the path, without its background traffic. */
export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on the path; install it, or name it in CHROMIUM");
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
}

/**
 * Opens a tab on a server, for the tests of one file, and closes both after them. A test fails if it causes an error
 * of the script or the policy, a dialog, or a request to elsewhere; those are gathered in faults.
 * @param {{url: string, stop: () => Promise<number>}} server
 */
export async function openTab(server) {
  const browser = await launch();
  const context = await browser.newContext({ baseURL: server.url, permissions: ["clipboard-read", "clipboard-write"], colorScheme: "light" });
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
  page.on("console", (message) => message.type() === "error" && !/status of 4\d\d/.test(message.text()) && faults.push(message.text()));
  await context.route(
    (url) => url.origin !== server.url,
    (route) => faults.push(`request to ${route.request().url()}`) && route.abort(),
  );
  afterEach(() => assert.deepEqual(faults.splice(0), []));
  after(async () => {
    await browser.close();
    await server.stop();
  });
  return { page, faults };
}
