import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Neither telemetry nor a search for updates may leave the machine. */
const offline = { DO_NOT_TRACK: "1", OPENSPEC_TELEMETRY: "0", OPENSPEC_NO_UPDATE_CHECK: "1" };

/** Returns an empty repository, and a function that runs a program apart from the user's settings. */
export function repository(t) {
  const home = mkdtempSync(join(tmpdir(), "agree-"));
  t.after(() => rmSync(home, { recursive: true }));
  const env = { ...offline, PATH: process.env.PATH, HOME: home, NO_COLOR: "1" };
  const run = (cwd, program, ...args) =>
    execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity, timeout: 120_000 });
  const root = join(home, "project");
  run(home, "git", "init", "-q", root);
  run(home, "git", "config", "--global", "user.name", "Tester");
  run(home, "git", "config", "--global", "user.email", "tester@example.com");
  return { root, run };
}
