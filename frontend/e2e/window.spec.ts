import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./rig/test";
import { openProduction } from "./rig/webkit";

const bounds = ({ evaluate }) =>
  expect.poll(() => evaluate(() => [window.screenX, window.screenY, window.innerWidth, window.innerHeight]));

test("a second start brings up the first window, and ends", async ({ machine }) => {
  const { sees, evaluate } = await openProduction(machine);
  const visibility = () => expect.poll(() => evaluate(() => document.visibilityState));
  await sees("Welcome to Steward");
  await evaluate(() => window.runtime.WindowHide());
  await visibility().toBe("hidden");

  expect(await machine.run("steward").status()).toBe(0);
  await visibility().toBe("visible");
});

test("the window opens where it was closed, and never off the screen", async ({ machine }) => {
  const first = await openProduction(machine);
  await first.sees("Welcome to Steward");
  await bounds(first).toEqual([120, 80, 1200, 800]);
  await first.evaluate(() => {
    window.runtime.WindowSetSize(1000, 700);
    window.runtime.WindowSetPosition(33, 44);
  });
  await bounds(first).toEqual([33, 44, 1000, 700]);
  await first.evaluate(() => void setTimeout(window.runtime.Quit, 100));
  expect(await first.app.status()).toBe(0);

  const second = await openProduction(machine);
  await bounds(second).toEqual([33, 44, 1000, 700]);
  await second.app.stop("SIGKILL");

  const onAnotherMonitor = { x: 3000, y: -500, width: 1000, height: 1400 };
  writeFileSync(join(machine.data.path, "window.json"), JSON.stringify(onAnotherMonitor));
  await bounds(await openProduction(machine)).toEqual([440, 0, 1000, 960]);
});

test("a dark window is dark before its script runs", async ({ machine }) => {
  machine.data.write("settings.json", JSON.stringify({ version: 1, preferences: { theme: "dark" } }));
  const { sees, evaluate } = await openProduction(machine);
  await sees("Welcome to Steward");
  await evaluate(() => void fetch("/").then(async (response) => (window.served = await response.text())));
  await expect.poll(() => evaluate(() => window.served)).toMatch(/<html data-theme="dark".*<\/html>/s);
});
