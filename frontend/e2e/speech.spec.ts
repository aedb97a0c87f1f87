import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expectAccessible } from "./rig/accessible";
import { expect, test } from "./rig/test";

/** Begins a WAV file of unknown length, with 16-bit mono samples at 24 kHz. */
const header = Buffer.from(
  "52494646ffffffff57415645666d74201000000001000100c05d000080bb00000200100064617461ffffffff",
  "hex",
);

test("an answer is read while it streams, until Esc", async ({ app, machine, page }) => {
  // The server's audio spells its input. The player notes that, and then sounds until it is ended.
  const server = createServer(async (request, response) => {
    const { input } = await json(request);
    response.end(Buffer.concat([header, Buffer.from(`${input} `)]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const [bin] = machine.env.PATH.split(":");
  const played = join(bin, "played");
  writeFileSync(played, "");
  writeFileSync(join(bin, "pacat"), `#!/bin/sh\ncat >'${played}'\nexec sleep 600\n`, { mode: 0o755 });

  await app.button("Settings").click();
  await page.getByRole("tab", { name: "Voice" }).click();
  const settings = page.getByRole("region", { name: "Reading aloud" });
  await settings.getByRole("radio", { name: "Another server" }).click();
  await settings.getByLabel("Address").fill(`http://127.0.0.1:${server.address().port}/v1`);
  await settings.getByRole("button", { name: "Save" }).click();
  await expect(settings).toContainText("on this PC.");
  await settings.getByRole("switch").click();
  await expectAccessible(page);
  await app.button("Close").click();

  machine.model.willReply({ text: "It is **sunny** today. And then", hang: true });
  await app.ask("How is the weather?");
  await expect.poll(() => readFileSync(played, "utf8").trim()).toBe("It is sunny today.");
  await expect(app.button("Stop reading")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(app.button("Stop reading")).toBeHidden();
  expect(machine.model.hangUps).toBe(0);
  server.close().closeAllConnections();
});
