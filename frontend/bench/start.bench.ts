import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { freeAddress } from "../e2e/rig/process";
import { test } from "../e2e/rig/test";
import { inspect } from "../e2e/rig/webkit";
import { report, rounds, settle } from "./rig";

const idleMillis = 10_000;

/** Returns the proportional memory of a process and all below it, in MiB. */
function memory(pid) {
  const [, kilobytes] = /^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"));
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
  );
  return children.reduce((sum, child) => sum + memory(child), kilobytes / 1024);
}

/** Starts a program and leaves it alone. Only then is the page asked when it first painted text. */
async function measure(machine, program, shows, wait = idleMillis) {
  const address = await freeAddress();
  const started = Date.now();
  const app = machine.run(program, { WEBKIT_INSPECTOR_HTTP_SERVER: address });
  await app.until(setTimeout(wait));
  const idle = memory(app.pid);
  const { sees, evaluate } = await inspect(machine, app, address);
  await sees(shows);
  const [painted, ready] = await evaluate(() =>
    ["first-contentful-paint", "ready"].map(
      (name) => performance.timeOrigin + performance.getEntriesByName(name)[0]?.startTime,
    ),
  );
  await app.stop("SIGKILL");
  return { paint: painted - started, ready: (ready ?? painted) - started, idle };
}

test("first paint and idle memory, beside an empty Wails app", async ({ machine }) => {
  settle(machine);
  const greeting = "What can I take off your hands?";
  // The first start of a version compiles the PDF engine.
  await measure(machine, "steward-desktop", greeting, 30_000);
  const [ours, empty] = [[], []];
  for (let round = 0; round < rounds; round++) {
    empty.push(await measure(machine, "empty", "Empty"));
    ours.push(await measure(machine, "steward-desktop", greeting));
  }
  for (const [name, runs] of Object.entries({ steward: ours, empty })) {
    const all = (key) => runs.map((run) => run[key]);
    report(`Start/${name}`, { "paint-ms": all("paint"), "ready-ms": all("ready"), "idle-MiB": all("idle") });
  }
});
