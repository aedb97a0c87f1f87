import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { encode } from "../src/features/dictation/wav";
import { expectAccessible } from "./rig/accessible";
import { secondsHeard, test, trackStates, watchTracks } from "./rig/microphone";
import { expect } from "./rig/test";

/** Ten seconds of a note that swells three times a second, as syllables do. */
const syllables = Float32Array.from(
  { length: 160_000 },
  (_, i) => 0.4 * Math.sin(i / 8) * Math.sin(i / 1700) ** 2,
);

test("what is said while the button is held reaches the composer, and the microphone goes off", async ({
  app: { composer, button },
  page,
  microphone,
}) => {
  writeFileSync(microphone, encode([syllables]), "base64");
  const requests = [];
  const endpoint = createServer(async (request, response) => {
    const form = await new Response(await buffer(request), { headers: request.headers }).formData();
    requests.push({ path: request.url, seconds: (form.get("file").size - 44) / 32_000 });
    response.end(JSON.stringify({ text: "last month's" }));
  });
  await once(endpoint.listen(0, "127.0.0.1").unref(), "listening");
  await page.evaluate(watchTracks);

  await button("Hold to dictate").click();
  await button("Open Settings").click();
  await page.getByRole("radio", { name: "Another" }).first().click();
  const form = page.getByRole("region", { name: "Dictation" });
  await form.getByLabel("Address").fill(`http://127.0.0.1:${endpoint.address().port}/v1`);
  await form.getByRole("button", { name: "Save" }).click();
  await expect(form).toContainText("on this PC");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  expect(await page.evaluate(trackStates)).toEqual([]);

  await composer.fill("Sort invoices");
  await composer.evaluate((box) => box.setSelectionRange(4, 4));
  await button("Hold to dictate").hover();
  await page.mouse.down();
  await expect.poll(() => page.evaluate(secondsHeard), { intervals: [50] }).toBeGreaterThan(0);
  expect(await page.evaluate(trackStates)).toEqual(["audio live"]);
  await page.mouse.move(0, 0);
  await page.mouse.up();
  expect(await page.evaluate(trackStates)).toEqual(["audio ended"]);

  await expect(composer).toHaveValue("Sort last month's invoices");
  await expect(composer).toBeFocused();
  await expect(page.getByRole("article")).toHaveCount(0);
  expect(requests.map(({ path }) => path)).toEqual(["/v1/audio/transcriptions"]);
  expect(requests[0].seconds).toBeGreaterThanOrEqual(1);
});
