import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

const price = "Assam costs 9 a pound.";

/** One server on loopback that is a search service, a site and an MCP server. */
async function startWeb() {
  const asked = [];
  const results = {
    initialize: {
      protocolVersion: "2025-06-18",
      capabilities: { tools: {} },
      serverInfo: { name: "notes", version: "1" },
    },
    "tools/list": { tools: [{ name: "find", description: "Finds notes.", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: "One note." }] },
  };
  const server = createServer(async (request, response) => {
    const answer = (type, body) => response.writeHead(200, { "content-type": type }).end(body);
    const { pathname } = new URL(request.url, url);
    if (pathname === "/mcp") {
      if (request.method !== "POST") return response.writeHead(405).end();
      const { id, method } = await json(request);
      if (id === undefined) return response.writeHead(202).end();
      const outcome =
        method in results ? { result: results[method] } : { error: { code: -32601, message: "" } };
      return answer("application/json", JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
    }
    asked.push(pathname);
    if (pathname !== "/search") return answer("text/html", `<title>Tea</title><p>${price}</p>`);
    const hit = { title: "Tea", url: `${url}/prices`, content: "Prices" };
    return answer("application/json", JSON.stringify({ results: [hit] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, host: new URL(url).host, asked };
}

test("research takes one card, cites a page, and is listed as sent", async ({ app, machine, page }) => {
  const { url, host, asked } = await startWeb();
  await page.getByRole("button", { name: /^Settings/ }).click();
  await page.getByRole("tab", { name: "Web" }).click();
  await page.getByRole("radio", { name: "SearXNG" }).click();
  await page.getByLabel("Address").fill(url);
  await app.button("Save").click();
  await page.getByLabel("Host to allow").fill(host);
  await app.button("Allow").click();
  await expect(app.button(`Stop allowing ${host}`)).toBeVisible();
  await app.button("Close").click();

  const citations = [{ path: `${url}/prices`, page: 1, quote: price }];
  machine.model.willReply(
    { calls: [call("web_search", { query: "tea" })] },
    { calls: [call("fetch_url", { url: `${url}/prices` })] },
    { calls: [call("web_search", { query: "green tea" })] },
    { calls: [call("task_complete", { summary: "It costs 9. [1]", citations })] },
  );
  await app.ask("What does tea cost?");
  await expect(app.card).toContainText(`${url}/prices`);
  expect(asked).toEqual(["/search"]);
  await expectAccessible(page);
  await app.button("Approve").click();
  await page.getByRole("list", { name: "Sources" }).getByRole("button").click();
  await expect(page.getByRole("group", { name: "Document" }).locator("mark")).toHaveText(price);
  expect(asked).toEqual(["/search", "/prices", "/search"]);

  await app.button("Sent").click();
  const site = page.getByRole("region", { name: host });
  await site.getByRole("button").click();
  await expect(site.getByRole("listitem")).toHaveText([/“tea”/, /\/prices/, /“green tea”/]);
  await expectAccessible(page);
});

test("a pasted MCP server asks, is allowed for good, and asks again once revoked", async ({
  app,
  machine: { model },
  page,
}) => {
  const { url } = await startWeb();
  await page.getByRole("button", { name: /^Settings/ }).click();
  await page.getByRole("tab", { name: "MCP servers" }).click();
  await app.button("Add servers").click();
  await page
    .getByLabel("Configuration")
    .fill(JSON.stringify({ mcpServers: { notes: { url: `${url}/mcp` } } }));
  await app.button("Add and start").click();
  await expect(page.getByRole("listitem", { name: "notes" })).toContainText("Running");
  await expectAccessible(page);
  await app.button("Close").click();

  const find = (words) => ({ calls: [call("mcp_notes_find", { words })] });
  model.willReply(find("tea"), find("coffee"), { text: "Two notes." }, find("cocoa"));
  await app.ask("Find my notes.");
  await expect(app.card).toContainText("tea");
  await app.button("Always allow this tool").click();
  await expect(app.answer).toHaveText("Two notes.");

  await page.getByRole("button", { name: /^Settings/ }).click();
  await page.getByRole("tab", { name: "MCP servers" }).click();
  await app.button("Revoke find of notes").click();
  await expect(app.button("Revoke find of notes")).toBeHidden();
  await app.button("Close").click();
  await app.ask("And cocoa?");
  await expect(app.card).toContainText("cocoa");
});
