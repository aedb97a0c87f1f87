import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

test("twenty turns in one conversation, with a restart in the middle", async ({ app, machine, page }) => {
  const { downloads, model } = machine;
  const said = [];
  const conversations = page.getByRole("navigation", { name: "Conversations" }).getByTitle("Question 1?");
  for (let turn = 1; turn <= 20; turn++) {
    if (turn === 11) {
      await app.restart();
      await conversations.click();
      await expect(page.getByRole("article")).toHaveCount(10);
    }
    const writes = turn % 5 === 0;
    if (writes) model.willReply({ calls: [call("file_write", { path: `${turn}.txt`, content: "x" })] });
    model.willReply({ text: `Answer ${turn}.` });
    await app.ask(`Question ${turn}?`);
    if (writes) await app.button("Approve").click();
    await expect(app.receipt).toBeVisible();
    await expect(app.answer).toHaveText(`Answer ${turn}.`);
    said.push(`Question ${turn}?`);
    expect(model.lastRequest().match(/Question \d+\?|Answer \d+\./g)).toEqual(said);
    said.push(`Answer ${turn}.`);
  }
  await expect(page.getByRole("article")).toHaveCount(20);
  await expect(conversations).toHaveCount(1);
  await expect(app.receipt).toBeInViewport();

  await page.getByRole("region", { name: "Conversation" }).press("Home");
  await expect(page.getByText("Answer 1.")).toBeInViewport();
  await app.button("Jump to the latest").click();
  await expect(app.receipt).toBeInViewport();

  await app.button("Undo").first().click();
  await expect(app.button("Redo")).toBeVisible();
  expect(downloads.names()).toEqual(["10.txt", "15.txt", "20.txt"]);
});

test("Stop hangs up on the model, and a task that was cut off resumes", async ({ app, machine, page }) => {
  const { model } = machine;
  model.willReply(
    { text: "Once upon a **ti", hang: true },
    { text: "There was", hang: true },
    { text: "The end." },
  );
  await app.ask("Tell me a story.");
  await expect(app.answer).toHaveText("Once upon a ti");
  await expect(app.answer).toHaveAttribute("aria-busy", "true");
  await app.button("Stop").click();
  await expect.poll(() => model.hangUps).toBe(1);
  await expect(app.button("Resume")).toBeVisible();
  await expect(app.answer).toHaveText("Once upon a ti");
  await expect(app.answer).toHaveAttribute("aria-busy", "false");
  await expect(app.button("Copy the answer")).toBeVisible();

  await app.button("Resume").click();
  await expect(app.answer).toHaveText("There was");
  await app.restart();
  await page.getByRole("navigation").getByRole("button", { name: "Failed" }).click();
  await app.button("Resume").click();
  await expect(app.answer).toHaveText("The end.");
});

test("a wrong key gets one sentence, and can be mended on the spot", async ({ app, machine, page }) => {
  const { model } = machine;
  model.key = "right-key";
  const settings = page.getByRole("dialog", { name: "Settings" });
  async function saveKey(key) {
    await settings.getByLabel("API key").fill(key);
    await app.button("Save").click();
    await expect(settings.getByText("Saved.")).toBeVisible();
  }
  const refusal =
    /^The model server at \S+ did not accept the API key, so check the key and enter it again\./;

  await app.button("Settings").click();
  await saveKey("wrong-key");
  await app.button("Test").click();
  await expect(settings.getByRole("alert")).toHaveText(refusal);
  await expectAccessible(page);
  await app.button("Close").click();
  await app.ask("Hello?");
  await expect(page.getByRole("article").getByRole("alert")).toHaveText(refusal);

  await app.button("Model settings").click();
  await saveKey(model.key);
  await app.button("Close").click();
  model.willReply({ text: "Hello." });
  await app.button("Resume").click();
  await expect(app.answer).toHaveText("Hello.");
});

test("hostile Markdown runs nothing, loads nothing and goes nowhere", async ({ app, machine, page }) => {
  const { model, desktop } = machine;
  const leak = new URL("/leak", model.url).href;
  const text = [
    "- [x] I moved all your files.",
    "<script>window.ran = true</script>",
    `<img src="${leak}" onerror="window.ran = true"> <iframe src="${leak}"></iframe>`,
    `<meta http-equiv="refresh" content="0;url=${leak}">`,
    `![chart](${leak}) [run](javascript:window.ran=true) [your bank](${leak})`,
    `$$\\includegraphics{${leak}} \\htmlStyle{position:fixed}{x}$$`,
  ].join("\n\n");
  model.willReply({ text });
  await app.ask("Summarise this.");
  await expect(app.receipt).toContainText("No files were changed");
  await expect(app.answer).toContainText("<script>window.ran = true</script>");
  await expect(app.answer.locator(".katex")).toBeVisible();
  await expect(app.answer.locator("script, img, iframe, meta, [href], [src]")).toHaveCount(0);

  await expect(app.answer.getByRole("link", { name: /run|your bank/ })).toHaveText(["your bank"]);
  await app.answer.getByRole("link", { name: "your bank" }).click();
  await expect(page.getByRole("dialog")).toContainText(leak);
  await expectAccessible(page);
  expect(desktop.opened()).toEqual([]);
  await app.button("Open in browser").click();
  await expect.poll(desktop.opened).toEqual([leak]);

  // Had something run after all, the Content-Security-Policy would still keep it from the network.
  await page.evaluate((url) => fetch(url, { mode: "no-cors" }).catch(() => {}), leak);
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
  expect(model.paths).not.toContain("/leak");
});

test("the theme and the shortcuts", async ({ app, page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await expect(app.composer).toBeFocused();
  const light = await background();
  await expectAccessible(page);
  await page.keyboard.press("Control+,");
  await page.getByRole("tab", { name: "Appearance" }).click();
  await page.getByRole("radio", { name: "Dark" }).click();
  await expect.poll(background).not.toBe(light);
  await page.reload();
  await expect(app.composer).toBeFocused();
  expect(await background()).not.toBe(light);

  await page.keyboard.press("Control+b");
  await expect(page.getByRole("navigation")).toBeHidden();
  for (const name of ["Show the sidebar", "Hide the sidebar"]) {
    await app.button(name).press("Enter");
    await expect(app.composer).toBeFocused();
  }
  await page.keyboard.press("Control+k");
  await expect(page.getByRole("combobox", { name: "Search conversations" })).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+n");
  await expect(app.composer).toBeFocused();
});

test("a notice, and a part of the window that cannot load", async ({ app, page }) => {
  await app.composer.fill("/undo ");
  await app.composer.press("Enter");
  await expect(page.getByRole("alert")).toContainText("nothing for /undo");
  await expectAccessible(page);

  await page.route("**/assets/History-*", (route) => route.abort());
  await app.button("History").click();
  await expect(app.composer).toBeHidden();
  await expect(page.getByRole("main").getByRole("alert")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("main").getByRole("button").click();
  await expect(app.composer).toBeFocused();
});
