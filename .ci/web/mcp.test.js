// Drives the binary with the official TypeScript SDK, over both transports.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { binary, copyProject, environment, run, serve } from "./harness.js";

const token = "a-token-for-the-checks";

/**
 * Takes a story from its creation to its acceptance, and reads a bundle, a resource and a prompt.
 * @param {string} root
 * @param {import("@modelcontextprotocol/sdk/shared/transport.js").Transport} transport
 */
async function exercise(root, transport) {
  const client = new Client({ name: "typescript-check", version: "1" });
  await client.connect(transport);
  /**
   * @param {string} name
   * @param {Record<string, unknown>} values
   */
  const call = async (name, values) => {
    const result = await client.callTool({ name, arguments: values });
    return { failed: result.isError === true, text: /** @type {{text: string}[]} */ (result.content)[0].text };
  };
  try {
    const names = (await client.listTools()).tools.map((tool) => tool.name);
    for (const name of ["get_task_context", "create_story", "accept_story"]) assert.ok(names.includes(name), name);

    assert.equal((await call("get_task_context", { taskId: "BE-01" })).text, run(root, "bundle", "BE-01"));
    await assert.rejects(call("get_task_context", { taskId: "BE-404" }), { code: -32602, message: /BE-01/ });

    const story = JSON.parse((await call("create_story", { name: "Export a diagram", acceptance_criteria: ["It is a PNG."] })).text);
    const named = { story_id: story.id };
    assert.equal(story.status, "DISCOVERY");
    assert.equal((await call("accept_story", named)).failed, true);
    await call("mark_in_progress", named);
    assert.equal((await call("mark_done", named)).failed, true);
    await call("report_criteria", { ...named, results: [{ criterion_id: story.acceptance_criteria[0].id, status: "pass", detail: "Opened it." }] });
    assert.equal(JSON.parse((await call("mark_done", named)).text).status, "REVIEW_READY");
    assert.equal(JSON.parse((await call("accept_story", named)).text).status, "DONE");

    assert.match(JSON.stringify(await client.readResource({ uri: "docugraph://project/storymap" })), /Export a diagram/);
    assert.match(JSON.stringify(await client.getPrompt({ name: "refine-task", arguments: { "story-name": "US-01" } })), /US-01/);
  } finally {
    await client.close();
  }
}

test("the SDK works over stdio", async () => {
  const root = copyProject();
  await exercise(root, new StdioClientTransport({ command: binary, args: ["mcp", "--root", root, "--no-cache"], env: environment }));
});

test("the SDK works over HTTP, and only with the token", async () => {
  const root = copyProject();
  const server = await serve(root, token);
  const url = new URL("/mcp", server.url);
  try {
    await assert.rejects(exercise(root, new StreamableHTTPClientTransport(url)), { code: 401 });
    await exercise(root, new StreamableHTTPClientTransport(url, { requestInit: { headers: { Authorization: `Bearer ${token}` } } }));
  } finally {
    assert.equal(await server.stop(), 0);
  }
});
