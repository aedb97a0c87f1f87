import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { expectAccessible } from "./rig/accessible";
import { expect, test } from "./rig/test";

const tokenizer = {
  model: { type: "WordPiece", unk_token: "?", vocab: { "?": 0 } },
  pre_tokenizer: { type: "BertPreTokenizer" },
  post_processor: { type: "BertProcessing" },
};
const files = {
  "config.json": "{}",
  "tokenizer.json": JSON.stringify(tokenizer),
  "model.safetensors": "x".repeat(9000),
};
const listing = Object.entries(files).map(([path, content]) => {
  return { path, size: content.length, lfs: { oid: createHash("sha256").update(content).digest("hex") } };
});

/** An /embeddings endpoint, and a hub on which the weights of every model hang half way. */
const server = createServer(({ url }, response) => {
  const file = files[url.split("/").at(-1)];
  if (url === "/v1/embeddings") response.end(JSON.stringify({ data: [{ embedding: [1, 2, 3] }] }));
  else if (url.startsWith("/api/")) response.end(JSON.stringify(listing));
  else if (url.endsWith(".safetensors")) response.write(file.slice(0, 4000));
  else response.end(file);
});
test.beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
test.afterAll(() => server.close().closeAllConnections());

test("search models are downloaded, cancelled, replaced by a server and deleted", async ({
  machine,
  app,
  page,
}) => {
  const address = `http://127.0.0.1:${server.address().port}`;
  Object.assign(machine.env, {
    HF_ENDPOINT: address,
    STEWARD_MODELS: machine.documents.path,
    STEWARD_ONNXRUNTIME: process.execPath, // any file will do, since no model arrives
    STEWARD_EMBED_MODEL: "",
  });
  await app.restart();
  await app.button("Settings").click();
  await page.getByRole("tab", { name: "Search" }).click();
  await app.button("Download now").click();
  await expect(page.getByText(/ of 18\.3 kB$/)).toBeVisible();
  await expectAccessible(page);
  await app.button("Cancel").click();
  await expect(page.getByText(/was cancelled/)).toBeVisible();

  await page.getByRole("radio", { name: "A server" }).click();
  await page.getByLabel("Server address").fill(`${address}/v1`);
  await page.getByLabel("Embedding model").fill("small");
  await page.getByRole("textbox", { name: "Reranker" }).clear();
  await app.button("Test").click();
  await expect(page.getByText(/vectors of 3 dimensions/)).toBeVisible();
  await app.button("Save").click();
  await expect(app.button("Download now")).toBeHidden();
  await expectAccessible(page);

  await app.button("Delete sentence-transformers/all-MiniLM-L6-v2").click();
  await app.button("Delete for good").click();
  await expect(page.getByText("sentence-transformers/all-MiniLM-L6-v2")).toBeHidden();
});
