import { expect, test } from "./rig/test";
import { startTray } from "./rig/tray";
import { openProduction } from "./rig/webkit";

test("a window that is closed waits in the tray, until it is told to quit", async ({ machine }) => {
  machine.data.write("settings.json", JSON.stringify({ version: 1, preferences: { welcomed: true } }));
  const tray = await startTray(machine.desktop);
  const { app, sees, evaluate } = await openProduction(machine);
  const visibility = () => expect.poll(() => evaluate(() => document.visibilityState));
  async function close() {
    // This is the message of the close button.
    await evaluate(() => window.runtime.Quit());
    await visibility().toBe("hidden");
  }
  await sees("New chat");
  await expect.poll(tray.labels).toEqual(["Open Steward", "New chat", "No reminders", "Quit"]);

  await close();
  await expect.poll(() => machine.desktop.notifications[0]?.text).toContain("Steward is still running");
  await tray.click("Open Steward");
  await visibility().toBe("visible");

  await evaluate(() => document.activeElement.blur());
  await close();
  expect(await machine.run("steward", {}, ["--compose"]).status()).toBe(0);
  await expect.poll(() => evaluate(() => document.activeElement.ariaLabel)).toBe("Message");

  await close();
  process.kill(app.pid, "SIGTERM");
  expect(await app.status()).toBe(0);
  expect(machine.desktop.notifications).toHaveLength(1);
});
