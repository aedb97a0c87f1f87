import { call } from "./rig/model";
import { expect, test } from "./rig/test";

test("a file name with HTML or Markdown in it stays text wherever it shows", async ({
  app,
  machine,
  page,
}) => {
  const { downloads, model } = machine;
  // A name cannot hold a slash, but browsers take a backslash for one.
  const leak = new URL("/leak", model.url).href.replaceAll("/", "\\");
  const name = `<img src="${leak}" onerror="ran=1"> ![a](${leak}) [b](javascript:ran=1).txt`;
  downloads.write(name, "Plain words.");
  await page.evaluate(() => addEventListener("securitypolicyviolation", () => (window.ran = true)));
  async function expectAsText(place) {
    await expect(place).toContainText('<img src="http:');
    await expect(page.locator("#root img, #root [href], #root [src], [onerror]")).toHaveCount(0);
  }

  await app.composer.pressSequentially("Delete @img");
  await expectAsText(page.getByRole("listbox"));
  await app.composer.press("Enter");
  await expectAsText(page.getByRole("list", { name: "Attachments" }));

  model.willReply(
    { calls: [call("file_read", { path: name })] },
    { calls: [call("fs_delete", { path: name })] },
    { text: "Done." },
  );
  await app.composer.press("Enter");
  await expectAsText(app.card);
  await expectAsText(page.getByRole("list", { name: "Steps" }));
  await expectAsText(page.getByRole("navigation"));
  await app.button("Approve").click();
  await expectAsText(app.receipt);
  await app.button("Vault").click();
  await expectAsText(page.getByRole("list").filter({ has: page.getByRole("checkbox") }));

  expect(await page.evaluate(() => "ran" in window)).toBe(false);
  expect(model.paths).not.toContain("/leak");
});
