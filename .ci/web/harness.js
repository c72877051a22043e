// What the checks share: a copy of the sample project, and the binary serving it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const binary = process.env.DOCUGRAPH_BINARY ?? "docugraph";

/** The environment without the user's own settings. */
export const environment = /** @type {Record<string, string>} */ (
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("DOCUGRAPH_")))
);

/** Returns a new copy of fixtures/product, which is removed when the process ends. */
export function copyProject() {
  const scratch = mkdtempSync(join(tmpdir(), "docugraph-check-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  const root = join(scratch, "product");
  cpSync(new URL("../../fixtures/product", import.meta.url), root, { recursive: true });
  return root;
}

/**
 * Runs a command on a project, and returns what it printed.
 * @param {string} root
 * @param {string[]} words
 */
export function run(root, ...words) {
  return execFileSync(binary, [...words, "--root", root, "--no-cache"], { encoding: "utf8", env: environment, stdio: "pipe" });
}

/**
 * Commits a project as a new repository, and returns a second worktree of that, on the branch "feature".
 * @param {string} root
 */
export function addWorktree(root) {
  const worktree = join(root, "..", "feature");
  const identity = ["-c", "user.name=Checks", "-c", "user.email=checks@example.invalid", "-c", "commit.gpgsign=false"];
  for (const words of [["init"], ["add", "."], ["commit", "-m", "Start"], ["worktree", "add", "-b", "feature", worktree]]) {
    execFileSync("git", [...identity, ...words], { cwd: root, stdio: "pipe" });
  }
  return worktree;
}

/**
 * Runs a command as the agent "builder", and returns its JSON.
 * @param {string} root
 * @param {string[]} words
 */
export function runAsAgent(root, ...words) {
  const env = { ...environment, DOCUGRAPH_AGENT: "builder" };
  return JSON.parse(execFileSync(binary, [...words, "--root", root, "--no-cache", "--format", "json"], { encoding: "utf8", env, stdio: "pipe" }));
}

/**
 * Serves a project on a free loopback port.
 * @param {string} root
 * @param {string} token
 * @returns {Promise<{url: string, stop: () => Promise<number>}>} stop gives the exit code
 */
export async function serve(root, token) {
  const server = spawn(binary, ["serve", "--root", root, "--no-cache", "--addr", "127.0.0.1:0", "--format", "json"], {
    env: { ...environment, DOCUGRAPH_TOKEN: token },
  });
  let log = "";
  server.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const exited = once(server, "exit");
  let printed = "";
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
    printed += chunk;
    if (printed.endsWith("}\n")) {
      const stop = async () => {
        server.kill("SIGTERM");
        return (await exited)[0];
      };
      return { url: JSON.parse(printed).url, stop };
    }
  }
  throw new Error(`the server did not start: ${log}`);
}
