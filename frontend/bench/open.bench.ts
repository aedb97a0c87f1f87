import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "../e2e/rig/test";
import { openProduction } from "../e2e/rig/webkit";
import { report, rounds, settle } from "./rig";

/** Runs in the window. It times from the click until the last request has been painted. */
function open(messages) {
  const titled = (button) => button.innerText.startsWith(`${messages} messages`);
  const button = [...document.querySelectorAll("nav button")].find(titled);
  const last = () => [...document.querySelectorAll("article")].at(-1)?.textContent ?? "";
  const start = performance.now();
  const look = () =>
    last().startsWith(`Question ${messages / 2}:`)
      ? window.setTimeout(() => (window.took = performance.now() - start))
      : requestAnimationFrame(look);
  window.took = 0;
  button.click();
  requestAnimationFrame(look);
}

test("opening a long conversation, beside a short one", async ({ machine }) => {
  settle(machine);
  const repository = join(import.meta.dirname, "../..");
  execFileSync("go", ["run", "./build/seed", machine.data.path, "20", "2000"], { cwd: repository });
  const { click, evaluate, sees } = await openProduction(machine);
  await sees("2000 messages");
  async function measure(messages) {
    await click("New chat");
    await setTimeout(1000);
    await evaluate(open, messages);
    await expect.poll(() => evaluate(() => window.took), { intervals: [1000] }).toBeGreaterThan(0);
    return evaluate(() => window.took);
  }
  // Whichever came first would pay for loading the code.
  await measure(20);
  const [long, short] = [[], []];
  for (let round = 0; round < rounds; round++) {
    long.push(await measure(2000));
    short.push(await measure(20));
  }
  report("Open/2000", { ms: long });
  report("Open/20", { ms: short });
});
