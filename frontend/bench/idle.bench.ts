import { cpSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { test } from "../e2e/rig/test";
import { startTray } from "../e2e/rig/tray";
import { report, settle } from "./rig";

/** Returns the nanoseconds on a CPU and the wake-ups so far, for each thread of a process and all below it. */
function threads(pid) {
  return readdirSync(`/proc/${pid}/task`).flatMap((id) => {
    const read = (name) => readFileSync(`/proc/${pid}/task/${id}/${name}`, "utf8");
    const wakes = Number(/^voluntary_ctxt_switches:\s+(\d+)/m.exec(read("status"))[1]);
    const children = read("children").match(/\d+/g) ?? [];
    return [{ id, nanos: parseInt(read("schedstat")), wakes }, ...children.flatMap(threads)];
  });
}

/** Returns what a program costs while it is left alone for so long. */
async function cost(app, millis) {
  const before = new Map(threads(app.pid).map((thread) => [thread.id, thread]));
  await app.until(setTimeout(millis));
  const after = threads(app.pid);
  const spent = (key) =>
    after.reduce((sum, thread) => sum + thread[key] - (before.get(thread.id)?.[key] ?? 0), 0);
  return { seconds: spent("nanos") / 1e9, wakes: spent("wakes") };
}

async function measure([name, app]) {
  await setTimeout(20_000);
  // The first start of a version compiles the PDF engine.
  while ((await cost(app, 10_000)).seconds > 1);
  const { seconds, wakes } = await cost(app, 60_000);
  report(`Idle/${name}`, { "cpu-s": [seconds], "wake-ups": [wakes] });
}

// They run side by side, since a process's own time does not depend on the others'. None has an inspector.
test("an idle minute, beside an empty Wails app", async ({ machine }) => {
  settle(machine);
  const second = `${machine.data.path}-hidden`;
  cpSync(machine.data.path, second, { recursive: true });
  await startTray(machine.desktop);
  const apps = {
    empty: machine.run("empty"),
    tray: machine.run("steward-desktop", { STEWARD_HOME: second }, ["--hidden"]),
    shown: machine.run("steward-desktop"),
  };
  await Promise.all(Object.entries(apps).map(measure));
});
