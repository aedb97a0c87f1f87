import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { expectAccessible } from "./rig/accessible";
import { expect, test } from "./rig/test";

const text = (value) => [
  ...new Uint8Array(BigUint64Array.of(BigInt(value.length)).buffer),
  ...Buffer.from(value),
];
const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
const gguf = Buffer.from([
  ...Buffer.from("GGUF"),
  ...words(3, 0, 0, 2, 0),
  ...[...text("general.architecture"), ...words(8), ...text("llama")],
  ...[...text("llama.context_length"), ...words(4, 8192)],
  ...Buffer.alloc(2000),
]);

/** Has the smallest model of the catalogue. A download from the start hangs half way. */
const hub = createServer(({ url, headers }, response) => {
  const lfs = { oid: createHash("sha256").update(gguf).digest("hex") };
  if (url.startsWith("/api/"))
    response.end(JSON.stringify([{ path: "Qwen3.5-2B-Q4_K_M.gguf", size: gguf.length, lfs }]));
  else if (headers.range === "bytes=1000-") response.writeHead(206).end(gguf.subarray(1000));
  else response.write(gguf.subarray(0, 1000));
});
test.beforeAll(() => once(hub.listen(0, "127.0.0.1"), "listening"));
test.afterAll(() => hub.close().closeAllConnections());

test("a model is downloaded, stopped, resumed and deleted on the first run", async ({
  machine,
  fresh,
  page,
}) => {
  Object.assign(machine.env, {
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
    STEWARD_MODELS: machine.documents.path,
    STEWARD_LLAMA_SERVER: "/missing",
  });
  await fresh.restart();
  await expect(fresh.button("Get started")).toBeVisible();
  await expectAccessible(page);
  await fresh.button("Get started").click();
  await page.getByRole("radio", { name: "Download one, no account" }).click();
  await expect(page.getByText("Suggested", { exact: true })).toHaveCount(1);
  await expect(page.getByRole("code")).toContainText(/llama.cpp/);

  await fresh.button("Download Qwen3.5-2B").click();
  await expect(page.getByText(/^1 kB of 2.1 kB/)).toBeVisible();
  await expectAccessible(page);
  await fresh.button("Stop").click();
  await fresh.button("Resume Qwen3.5-2B").click();
  await expect(page.getByText("In use")).toBeVisible();
  await page.getByRole("button", { name: /^Test/ }).click();
  await expect(page.getByRole("alert")).toContainText("in a terminal to install it");

  await fresh.button("Delete Qwen3.5-2B").click();
  await expect(fresh.button("Delete for good")).toBeVisible();
  await expectAccessible(page);
  await fresh.button("Delete for good").click();
  await expect(fresh.button("Download Qwen3.5-2B")).toBeVisible();
  await expect(fresh.button("Continue")).toBeDisabled();
});
