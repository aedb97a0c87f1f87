import { join } from "node:path";
import { expectAccessible } from "./rig/accessible";
import { startListener } from "./rig/listener";
import { budget, button, column, create, render } from "./rig/surfaces";
import { expect, test } from "./rig/test";

test("a surface is mended, used, answered, updated in place and there after a restart", async ({
  app,
  machine,
  page,
}) => {
  const { model, documents } = machine;
  const surface = page.getByRole("region", { name: "Interactive answer" });
  const name = surface.getByRole("textbox", { name: "Name" });
  model.willReply(render("budget", create([{ id: "root", component: "Graph" }])), render("budget", budget), {
    text: "Here it is.",
  });
  await app.ask("Show my spending");
  await expect(app.answer).toHaveText("Here it is.");
  expect(model.lastRequest()).toMatch(/component "root": "component" must be one of .*Chart.*not "Graph"/);

  await expect(surface.locator(".recharts-bar-rectangle")).toHaveCount(8);
  await surface.getByRole("tab", { name: "Lines" }).click();
  await expect(surface.locator(".recharts-line-curve")).toHaveCount(2);
  await page.keyboard.press("ArrowRight");
  await expect(surface.locator(".recharts-pie-sector")).toHaveCount(4);
  await app.button("The query").click();
  await expect(surface.locator(".hljs-keyword").first()).toHaveText("SELECT");

  await surface.getByRole("columnheader", { name: "Food" }).click();
  await expect(surface.locator("td:last-child")).toHaveText(["97.00", "388.20", "412.50", "1,455.75"]);
  await page.evaluate(() => (window.go.main.App.SaveAs = async (...saved) => (window.saved = saved)[0]));
  await app.button("Export CSV").click();
  await expect(surface).toContainText("Saved as Spending.csv.");
  expect((await page.evaluate(() => window.saved))[1]).toContain(`"Food"\r\n"'=April",1020,97\r\n`);

  await app.button("Set the budget").click();
  await expect(name).toHaveAccessibleDescription("Give it a name.");
  await expectAccessible(page);
  await name.fill("Summer");
  await surface.getByRole("spinbutton", { name: "Limit" }).fill("1250.5");
  await surface.getByRole("checkbox", { name: "Food" }).check();
  await surface.getByRole("slider", { name: "Margin" }).press("ArrowRight");
  const statement = join(documents.path, "bank.csv");
  await app.pick("PickPaths", [statement]);
  await app.button("Choose a file…").click();
  await expect(surface).toContainText("bank.csv");

  model.willReply(render("budget", { updateDataModel: { path: "/status", value: "The budget is set." } }), {
    text: "Set.",
  });
  await app.button("Assistant: Steward").click();
  await page.getByRole("menuitemradio", { name: "Organiser" }).click();
  await app.button("Set the budget").click();
  await expect(app.answer).toHaveText("Set.");
  await expect(page.getByRole("article").last()).toContainText("Organiser");
  const sent = JSON.parse(/^\{"action".*$/m.exec(model.lastRequest())[0]);
  expect(sent.action).toMatchObject({ name: "save", surfaceId: "budget", sourceComponentId: "save" });
  expect(sent.dataModel).toMatchObject({
    name: "Summer",
    limit: 1250.5,
    kinds: ["rent", "food"],
    margin: 6,
    files: [statement],
    remind: false,
  });
  await expect(page.getByRole("article").last().getByRole("definition").first()).toHaveText("Summer");
  await expect(page.getByRole("article").first().getByRole("note")).toContainText("The budget is set.");

  await app.composer.fill("/export");
  await app.composer.press("Enter");
  await expect
    .poll(() => page.evaluate(() => window.saved[1]))
    .toMatch(/\| March +\| 1020 \| 1455.75 \|.*You pressed: Set the budget\s+- Name: Summer/s);

  await app.restart();
  await page.getByRole("navigation").getByText("Show my spending").click();
  await app.button("See the updated answer above").click();
  await expect(surface.getByRole("note")).toBeInViewport();
  await expect(surface.getByRole("note")).toContainText("The budget is set.");
  await expect(name).toHaveValue("Summer");
});

test("a surface's HTML, script links and remote media stay text, and cause no request", async ({
  app,
  machine,
  page,
}) => {
  const listener = await startListener();
  const { url } = listener;
  const text = `<img src="${url}/html"><script>window.ran = 1</script> ![pixel](${url}/markdown) [run](javascript:window.ran=1)`;
  const rows = [{ [text]: text, n: 1 }];
  const components = column([
    { id: "text", component: "Text", text },
    { id: "alert", component: "Alert", title: text, text },
    { id: "code", component: "CodeBlock", language: "html", code: text },
    { id: "table", component: "Table", title: text, columns: [{ key: text }], rows },
    {
      id: "chart",
      component: "Chart",
      variant: "bar",
      category: text,
      series: [{ key: "n", label: text }],
      rows,
    },
    { id: "field", component: "TextField", label: text, value: text },
    { id: "icon", component: "Icon", name: { svgPath: `"/><image href="${url}/svg"/>` } },
    ...["Image", "Video", "AudioPlayer"].map((component) => ({
      id: component,
      component,
      url: `${url}/${component}`,
    })),
    { id: "modal", component: "Modal", trigger: "more", content: "inside" },
    { id: "inside", component: "Text", text },
    ...button("more", "More"),
    ...button("web", "Visit", {
      action: { functionCall: { call: "openUrl", args: { url: `${url}/open` } } },
    }),
    ...button("script", "Run", {
      action: { functionCall: { call: "openUrl", args: { url: "javascript:window.ran=1" } } },
    }),
  ]);
  const { createSurface, ...rest } = create(components);
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  machine.model.willReply(
    render("s", { createSurface: { ...createSurface, theme: { iconUrl: `${url}/theme` } } }, rest),
    { text: "Done." },
  );
  await app.ask("Show it");
  await expect(app.answer).toHaveText("Done.");

  const surface = page.getByRole("region", { name: "Interactive answer" });
  await expect(surface.locator(".recharts-bar-rectangle")).toHaveCount(1);
  await expect(surface.getByRole("cell")).toHaveText(text);
  await expect(surface.locator(".markdown").first()).toContainText(`<img src="${url}/html"><script>`);
  await expect(surface.locator("img, image, video, audio, script, iframe, [href], [src]")).toHaveCount(0);
  await expect(app.button("Run")).toBeDisabled();
  await app.button("Visit").click();
  await expect(page.getByRole("dialog", { name: "Open this link?" })).toContainText(`${url}/open`);
  await app.button("Cancel").click();
  await app.button("More").click();
  await expect(page.getByRole("dialog")).toContainText(`<img src="${url}/html"><script>`);
  await expectAccessible(page);

  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(requested.filter((address) => address.startsWith(url))).toEqual([]);
  expect(listener.connections).toBe(0);
});
