import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./rig/accessible";
import { startModel } from "./rig/model";
import { expect, test } from "./rig/test";

const icon = readFileSync(join(import.meta.dirname, "../../build/appicon.png"));

test("images reach a model that does not see, and what that costs is capped", async ({
  app,
  machine,
  page,
}) => {
  const { model, documents } = machine;
  const seeing = await startModel();
  seeing.sideAnswer = "A green logo.";
  const shown = (place) =>
    expect.poll(() =>
      place.getByRole("img").evaluateAll((all) => all.map((i) => i.naturalWidth > 0 && i.alt)),
    );
  const attached = page.getByRole("list", { name: "Attachments" });
  const tab = (name) => page.getByRole("tab", { name }).click();

  documents.write("wrong.png", icon);
  documents.write("notes.png", "words");
  await app.pick("PickFiles", [join(documents.path, "wrong.png"), join(documents.path, "notes.png")]);
  await app.button("Attach files").click();
  await expect(page.getByRole("alert")).toContainText("Cannot attach notes.png");
  await page.context().grantPermissions(["clipboard-write"]);
  await page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ "image/png": new Blob([new Uint8Array(bytes)], { type: "image/png" }) }),
      ]),
    [...icon],
  );
  await app.composer.press("Control+V");
  await shown(attached).toEqual(["wrong.png", "image.png"]);
  await app.button("Remove wrong.png").click();

  model.willReply({ refusal: "This model does not support image input." });
  await app.ask("Whose logo is this?");
  await app.button("Image settings").click();
  await page.getByRole("switch", { name: "cannot see images" }).click();
  await app.button("Choose a vision model").click();
  await page.getByLabel("Server address").fill(seeing.url);
  await page.getByLabel("Model", { exact: true }).last().fill("seeing");
  await app.button("Test").click();
  await expect(page.getByText("The model saw the image.")).toBeVisible();
  await app.button("Save vision model").click();

  await tab("Usage");
  await app.button("Enter the price of scripted-model").click();
  await page.getByLabel("Input", { exact: true }).fill("100");
  await page.getByLabel("Output").fill("100,5");
  await app.button("Save price").click();
  await expect(page.getByText("$100.50 out, as you entered")).toBeVisible();
  await page.getByLabel("Cap for a day").fill("0.01");
  await expectAccessible(page);
  await app.button("Close").click();

  model.willReply({ text: "Steward's." });
  await app.button("Resume").click();
  await expect(app.receipt).toContainText("about $0.");
  expect(model.lastRequest()).toContain("A green logo.");
  await page.getByRole("button", { name: "Worked for" }).last().click();
  await expect(app.button("seeing described image.png")).toBeVisible();
  seeing.stop();

  await app.restart();
  await page.getByRole("button", { name: "Whose logo is this?" }).click();
  await shown(page.getByRole("article").first()).toEqual(["image.png"]);
  await app.ask("And now?");
  await expect(page.getByRole("article").last()).toContainText("the spending cap for a day is $0.01");
});
