import { execFileSync } from "node:child_process";
import { on, once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import { freeAddress } from "./process";

/** Starts the production binary, and drives its own WebKit window through the remote inspector. */
export async function openProduction(machine) {
  const address = await freeAddress();
  return inspect(machine, machine.run("steward-desktop", { WEBKIT_INSPECTOR_HTTP_SERVER: address }), address);
}

/** Drives the window of an app that was started with its inspector at this address. */
export async function inspect({ desktop }, app, address) {
  const listing = async () => (await fetch(`http://${address}`)).text();
  await app.until(
    expect(async () => expect(await listing()).toContain("wails://")).toPass({
      intervals: [100],
      timeout: 60_000,
    }),
  );

  const socket = new WebSocket(`ws://${address}/socket/1/1/WebPage`);
  // The test ends by killing the app.
  socket.on("error", () => {});
  const [greeting] = await once(socket, "message");
  const { targetId } = JSON.parse(greeting).params.targetInfo;
  let ids = 0;

  async function evaluate(code, ...args) {
    const id = ++ids;
    const params = { expression: `(${code})(...${JSON.stringify(args)})`, returnByValue: true };
    const message = JSON.stringify({ id, method: "Runtime.evaluate", params });
    socket.send(JSON.stringify({ id, method: "Target.sendMessageToTarget", params: { targetId, message } }));
    for await (const [data] of on(socket, "message")) {
      const reply = JSON.parse(JSON.parse(data).params?.message ?? "{}");
      if (reply.id !== id) continue;
      if (reply.error || reply.result.wasThrown) throw new Error(JSON.stringify(reply));
      return reply.result.result.value;
    }
  }

  const poll = (code, ...args) =>
    expect.poll(() => evaluate(code, ...args), { message: args.join(), intervals: [50] });
  return {
    app,
    evaluate,
    sees: (text) => poll(() => document.body?.innerText ?? "").toContain(text),
    click: (name) => poll(clickIn, name).toBe(true),
    fill: (name, text) => poll(fillIn, name, text).toBe(true),
    /** With E2E_SHOTS naming a folder, saves what the display shows there. It needs ImageMagick. */
    async shoot(name) {
      const folder = process.env.E2E_SHOTS;
      if (!folder) return;
      mkdirSync(folder, { recursive: true });
      const grab = () =>
        execFileSync("import", ["-window", "root", "-trim", "rgb:-"], { env: desktop.env, maxBuffer: 1e8 });
      await poll(() => document.getAnimations().length).toBe(0);
      await expect.poll(() => grab().equals(grab())).toBe(true);
      execFileSync("import", ["-window", "root", "-trim", "+repage", join(folder, `${name}.png`)], {
        env: desktop.env,
      });
    },
  };
}

// These two run in the window.

function clickIn(name) {
  const named = (control) => (control.ariaLabel ?? control.innerText).trim().startsWith(name);
  const control = [...document.querySelectorAll("button:enabled, label")].findLast(named);
  control?.click();
  return Boolean(control);
}

function fillIn(name, text) {
  const named = (box) => (box.ariaLabel ?? box.labels[0]?.innerText) === name;
  const box = [...document.querySelectorAll("input, textarea")].find(named);
  box?.focus();
  box?.select();
  return Boolean(box) && document.execCommand("insertText", false, text);
}
