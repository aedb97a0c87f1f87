import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "../e2e/rig/test";
import { openProduction } from "../e2e/rig/webkit";
import { report, settle } from "./rig";

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join("\n");

/** About 5,000 tokens, with everything that an answer can hold. */
const text = [
  times(3, (part) =>
    [
      `## Part ${part}`,
      times(
        4,
        () => `${"The **quarterly** figures rose, as `report.pdf` shows, by *twelve* percent. ".repeat(6)}\n`,
      ),
      times(
        12,
        (n) =>
          `- Point ${n}: shipping costs fell by a fifth after the [warehouse](https://example.com) moved.`,
      ),
      `| Month | Region | Revenue | Note |\n|---|---|--:|---|\n${times(40, (n) => `| ${n} | North | ${n * 1234} | As planned |`)}`,
      `\`\`\`python\n${times(40, (n) => `total_${n} = sum(row["amount"] for row in rows)  # ${n}`)}\n\`\`\``,
      "$$\n\\sum_{i=1}^{n} x_i^2 = \\frac{a}{b}\n$$\n",
    ].join("\n\n"),
  ),
  "That is all.",
].join("\n");
const reply = { text, perSecond: 200 };
const receipt = "No files were changed";
/** A person takes at least this long from the first key to Enter, and the thread's code loads meanwhile. */
const typingMillis = 1000;

function reportLong(engine, millis) {
  const long = millis.filter((duration) => duration > 50);
  report(`Stream/${engine}`, { long: [long.length], "longest-ms": [Math.max(0, ...long)] });
}

test("streaming in Chromium, the engine of WebView2", async ({ app, machine, page }) => {
  machine.model.willReply(reply);
  await app.composer.fill("Tell me everything.");
  await pause(typingMillis);
  // Playwright's own waits would run in the page, and search all of it each time.
  const tasks = page.evaluate(
    (receipt) =>
      new Promise((resolve) => {
        const durations = [];
        new PerformanceObserver((list) =>
          durations.push(...list.getEntries().map(({ duration }) => duration)),
        ).observe({
          type: "longtask",
        });
        window.runtime.EventsOn("event", (event) => {
          if (event.receipt?.summary.startsWith(receipt)) setTimeout(() => resolve(durations), 2000);
        });
      }),
    receipt,
  );
  await page.keyboard.press("Enter");
  reportLong("Chromium", await tasks);
  await expect(app.answer).toContainText("That is all.");
});

test("streaming in the WebKit window", async ({ machine }) => {
  settle(machine);
  machine.model.willReply(reply);
  const { fill, click, sees, evaluate } = await openProduction(machine);
  await fill("Message", "Tell me everything.");
  await pause(typingMillis);
  // WebKit does not report long tasks. A gap between two timers holds one task or more.
  await evaluate(() => {
    window.gaps = [];
    let last = performance.now();
    setInterval(() => window.gaps.push(-last + (last = performance.now())), 4);
    window.runtime.EventsOn(
      "event",
      ({ type }) => type === "task_finished" && setTimeout(() => (window.ended = true), 2000),
    );
  });
  await click("Send");
  await expect.poll(() => evaluate(() => window.ended), { intervals: [1000] }).toBe(true);
  reportLong("WebKit", await evaluate(() => window.gaps.filter((gap) => gap > 50)));
  await sees("That is all.");
});
