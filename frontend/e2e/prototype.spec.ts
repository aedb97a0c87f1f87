import { expectAccessible } from "./rig/accessible";
import { startListener } from "./rig/listener";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";
import { openProduction } from "./rig/webkit";

/** A page that tries each way to an address, and asks the host to open it, which the test's desktop only notes. */
function reaching(url) {
  const message = `C${JSON.stringify({ name: "main.App.OpenLink", args: [`${url}/binding`], callbackID: "x" })}`;
  return `<!doctype html>
    <link rel="stylesheet" href="${url}/sheet">
    <style>@import "${url}/import"; body { background: u\\72l(${url}/background) } :target { color: rgb(0, 128, 0) }</style>
    <h1>Sign in</h1>
    <a href="${url}/link">Away</a> <a href="#terms">Terms</a> <p id="terms">Be kind.</p>
    <form action="${url}/form"><input aria-label="Name" name="name"><button>Go</button></form>
    <img alt="" src="${url}/image"> <iframe src="${url}/frame"></iframe> <svg><image href="${url}/svg"/></svg>
    <script>
      fetch("${url}/fetch", { mode: "no-cors" });
      const message = ${JSON.stringify(message)};
      // WebKit drops what a frame posts in its first moments.
      setInterval(() => (window.webkit ? webkit.messageHandlers.external.postMessage(message) : top.WailsInvoke(message)), 200);
    </script>`;
}
const loads = ["sheet", "import", "background", "image", "frame", "svg", "fetch"];

const show = (url) => [
  {
    calls: [
      call("preview_ui", {
        name: "Sign-in page",
        html: `${reaching(url)}<link rel="preconnect" href="${url}"><meta http-equiv="refresh" content="0;${url}/refresh">`,
      }),
    ],
  },
  { text: "There it is." },
];

/** Runs in the window. Loads a page in a frame like the product's or, with no sandbox, in a bare one. */
function load(page, sandbox) {
  const frame = document.createElement("iframe");
  if (sandbox !== null) frame.setAttribute("sandbox", sandbox);
  window.loaded = false;
  Object.assign(frame, { srcdoc: page, onload: () => (window.loaded = true) });
  document.body.append(frame);
}

/**
 * Takes the guards away, of the prototype that the window shows. The last step has none, and so shows that the
 * page does reach out in this browser, and that the test would notice.
 */
async function expectEachGuardToHold(evaluate, listener, desktop) {
  const holds = (code) =>
    expect.poll(() => evaluate(code).catch(() => false), { intervals: [50] }).toBe(true);
  async function loadPage(page, sandbox) {
    await evaluate(load, page, sandbox);
    await holds(() => window.loaded);
  }
  await holds(() => document.querySelector("iframe") !== null);
  const { cleaned, sandbox, reachable } = await evaluate(() => {
    const frame = document.querySelector("iframe");
    return {
      cleaned: frame.srcdoc,
      sandbox: frame.getAttribute("sandbox"),
      reachable: Boolean(frame.contentDocument),
    };
  });
  expect({ sandbox, reachable }).toEqual({ sandbox: "", reachable: false });
  await loadPage(cleaned, sandbox);
  expect(listener.connections, "as shown").toBe(0);

  await loadPage(reaching(`${listener.url}/uncleaned`), sandbox);

  // A file that is no HTML has the window's origin, and so its bindings, but not its content policy.
  await evaluate(() => void setTimeout(() => location.assign("/wails/ipc.js")));
  await holds(() => location.pathname === "/wails/ipc.js" && document.readyState === "complete");
  await evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { src: "/wails/ipc.js" }));
    window.wails = { Callback() {}, EventsNotify() {} };
  });
  await holds(() => "WailsInvoke" in window);
  await loadPage(cleaned, null);
  await loadPage(reaching((await startListener()).url), sandbox); // the sandbox alone guards only the bindings

  await loadPage(reaching(`${listener.url}/control`), null);
  await expect.poll(() => [...new Set(desktop.opened())]).toEqual([`${listener.url}/control/binding`]);
  await expect
    .poll(() => [...new Set(listener.paths)].sort())
    .toEqual(loads.map((name) => `/control/${name}`).sort());
}

test("a prototype is shown, explored and fetched again, and reaches nothing", async ({
  app,
  machine,
  page,
}) => {
  const { model, desktop } = machine;
  const listener = await startListener();
  model.willReply(...show(listener.url));
  await app.ask("Sketch a sign-in page.");
  await expect(app.answer).toHaveText("There it is.");
  await expectAccessible(page);

  await app.button("Explore the prototype Sign-in page").click();
  const frame = page.getByRole("dialog").frameLocator("iframe");
  await frame.getByText("Away").click();
  await frame.getByLabel("Name").fill("Secret");
  await frame.getByRole("button", { name: "Go" }).click();
  await frame.getByText("Terms").click();
  await expect(frame.getByText("Be kind.")).toHaveCSS("color", "rgb(0, 128, 0)");
  await expectAccessible(page);
  await app.button("HTML").click();
  await expect(page.getByRole("dialog")).toContainText("<h1>Sign in</h1>");
  // No browser can drive the native picker.
  await page.evaluate(() => void (window.go.main.App.SaveAs = async (...file) => ((window.file = file), "")));
  await app.button("Save as a web page").click();
  const [name, saved] = await page.evaluate(() => window.file);
  expect(name).toBe("Sign-in page.html");
  expect(saved).toContain('<a href="#terms">');
  expect(saved).not.toContain("<script");
  await app.button("Close").click();
  await expect(app.button("Explore the prototype Sign-in page")).toBeFocused();

  model.willReply({ calls: [call("preview_ui", { name: "sign-in page" })] }, (html) => ({
    text: `Its heading is “${/<h1>(.*)<\/h1>/.exec(html)[1]}”.`,
  }));
  await app.ask("What was its heading?");
  await expect(app.answer).toHaveText("Its heading is “Sign in”.");

  const evaluate = (code, ...args) => page.evaluate(`(${code})(...${JSON.stringify(args)})`);
  await expectEachGuardToHold(evaluate, listener, desktop);
});

test("a prototype reaches nothing from the production window", async ({ machine }) => {
  const { model, desktop } = machine;
  const listener = await startListener();
  model.willReply(...show(listener.url));
  const { sees, click, fill, shoot, evaluate } = await openProduction(machine);
  await sees("Welcome to Steward");
  await evaluate(
    (server) => {
      const host = window.go.main.App;
      void host
        .SaveConnection({ server })
        .then(({ preferences }) => host.SavePreferences({ ...preferences, welcomed: true }))
        .then(() => window.dispatchEvent(new Event("focus")));
    },
    { base_url: model.url, model: model.name, api: "auto" },
  );
  await fill("Message", "Sketch a sign-in page.");
  await click("Send");
  await sees("There it is.");
  await shoot("13-prototype");
  await expectEachGuardToHold(evaluate, listener, desktop);
});
