import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { startDesktop } from "./desktop";
import { makeFolder } from "./folder";
import { startModel } from "./model";
import { freeAddress, launch } from "./process";

export { expect };

const repository = join(import.meta.dirname, "../../..");

/** Returns assets that have the app at /app/, and a blank page for Wails' own window, which would draw it all again. */
function assetsIn(folder) {
  const dist = join(repository, "frontend/dist");
  mkdirSync(folder);
  for (const name of readdirSync(dist))
    if (name !== "index.html") symlinkSync(join(dist, name), join(folder, name));
  symlinkSync(dist, join(folder, "app"));
  writeFileSync(join(folder, "index.html"), "<!doctype html><title>Steward</title>");
  return folder;
}

/** Every test has a machine of its own: a home folder, a desktop and a model server. */
export const test = base.extend({
  // Playwright reads a fixture's dependencies from this pattern, so it must be there.
  // eslint-disable-next-line no-empty-pattern
  machine: async ({}, provide, testInfo) => {
    const root = realpathSync(mkdtempSync(join(tmpdir(), "steward-")));
    const home = join(root, "home");
    const [downloads, documents] = ["Downloads", "Documents", "Desktop"].map((name) =>
      makeFolder(join(home, name)),
    );
    const data = makeFolder(join(root, "data"));
    const [desktop, model] = await Promise.all([startDesktop(root), startModel()]);
    // Nothing is inherited, so no key or server of the developer's can be reached.
    const env = {
      ...desktop.env,
      HOME: home,
      TMPDIR: makeFolder(join(root, "tmp")).path,
      LANG: "C.UTF-8",
      STEWARD_HOME: data.path,
      STEWARD_LOCAL_SERVERS: model.url,
      STEWARD_TESSERACT: "off",
      STEWARD_EMBED_MODEL: "off",
      // Shared, so that the PDF engine compiles once.
      XDG_CACHE_HOME: join(repository, "frontend/node_modules/.cache/e2e"),
    };
    const apps = [];
    const run = (binary, more, args = []) => {
      apps.push(launch(join(repository, "build/bin", binary), args, { ...env, ...more }));
      return apps.at(-1);
    };

    await provide({ downloads, documents, data, desktop, model, env, run });

    for (const app of apps) {
      await app.stop("SIGKILL");
      if (testInfo.status !== "passed") await testInfo.attach("output", { body: app.output() });
    }
    model.stop();
    await desktop.stop();
    rmSync(root, { recursive: true, maxRetries: 5 });
  },

  /** The app on its first run. Chromium shows its window, over the real bindings and events. */
  fresh: async ({ machine, page }, provide) => {
    const errors = [];
    // The overlay in Wails' development runtime throws on every load. It is no part of a release.
    page.on(
      "pageerror",
      ({ stack = "" }) => /\/wails\/ipc\.js/.test(stack.split("\n")[1]) || errors.push(stack),
    );
    const assetdir = assetsIn(join(machine.data.path, "../assets"));
    let app;
    async function start() {
      const devserver = await freeAddress();
      app = machine.run("steward-dev", { devserver, assetdir });
      await app.until(
        expect(() => fetch(`http://${devserver}`)).toPass({ intervals: [50], timeout: 60_000 }),
      );
      await page.goto(`http://${devserver}/app/`);
    }
    await start();

    const composer = page.getByRole("textbox", { name: "Message" });
    await provide({
      composer,
      card: page.getByRole("region", { name: "Approval needed" }),
      receipt: page.getByRole("article").last().getByRole("region", { name: "Receipt" }),
      answer: page.getByRole("article").last().getByTestId("answer"),
      button: (name) => page.getByRole("button", { name, exact: true }),
      async ask(text) {
        await composer.fill(text);
        await expect(page.getByRole("button", { name: "Send", exact: true })).toBeEnabled();
        await composer.press("Enter");
        await expect(page.getByRole("article").last()).toContainText(text);
      },
      /** Stands in for the person at a native picker, which no browser can drive. */
      pick: (method, choice) =>
        page.evaluate(
          ([method, choice]) => void (window.go.main.App[method] = async () => choice),
          [method, choice],
        ),
      /** Kills the app, as a power cut would, and starts it on the same data. */
      async restart() {
        await page.goto("about:blank");
        await app.stop("SIGKILL");
        await start();
      },
    });
    expect(errors).toEqual([]);
  },

  /** The app after its first run, with the model saved and Downloads granted. */
  app: async ({ fresh, machine: { model, downloads }, page }, provide) => {
    await page.evaluate(
      async ([server, folder]) => {
        const host = window.go.main.App;
        await host.SaveConnection({ server });
        const { preferences } = await host.GrantFolder(folder);
        await host.SavePreferences({ ...preferences, welcomed: true });
        window.dispatchEvent(new Event("focus"));
      },
      [{ base_url: model.url, model: model.name, api: "auto" }, downloads.path],
    );
    await provide(fresh);
  },
});
