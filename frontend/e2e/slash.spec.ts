import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

test("commands change the settings, brainstorm and compact, unseen by the model", async ({
  app,
  machine: { downloads, model },
  page,
}) => {
  const reply = page.getByRole("region", { name: "Result of the command" });
  const type = async (line) => {
    await app.composer.fill(line);
    await app.composer.press("Enter");
  };
  model.others = ["other-model"];
  await type("/model OTH");
  await expect(page.getByTitle("Change the model")).toHaveText("other-model");
  await type("/mode au");
  await expect(app.button("Mode: Auto")).toBeVisible();
  await type("/mode");
  await expect(reply.getByRole("listitem")).toHaveText([/^ask/, /^read-only/, /^auto/]);
  await expectAccessible(page);

  model.willReply(
    { calls: [call("file_write", { path: "names.txt", content: "Nile ".repeat(500) })] },
    { text: "How about Nile?" },
  );
  await type("/brainstorm names for a cat");
  await expect(app.answer).toHaveText("How about Nile?");
  await expect(app.button("Stop brainstorming")).toBeVisible();
  await expect(reply).toBeHidden();
  expect(downloads.has("names.txt")).toBe(false);
  expect(model.lastRequest()).not.toMatch(/\/mode|\/brainstorm/);

  model.sideAnswer = "The user wants a name for a cat.";
  await type("/compact");
  await expect(reply).toContainText(/Context before.*Context after/);
  await app.composer.press("Escape");
  await expect(reply).toBeHidden();
});
