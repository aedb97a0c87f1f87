import { expectAccessible } from "./rig/accessible";
import { expect, test } from "./rig/test";

test("a command that the model wrote as text is shown exactly, run and receipted", async ({
  app,
  machine,
  page,
}) => {
  const { downloads, model } = machine;
  const server = { base_url: model.url, model: model.name, api: "auto", profile: "shell", adapters: true };
  await page.evaluate((server) => window.go.main.App.SaveConnection({ server }), server);
  const cmd = "echo one > a.txt # \u202Ehidden\r\ncat a.txt";
  const written = JSON.stringify({ name: "terminal_execute", arguments: { cmd } });
  model.willReply({ text: `<tool_call>${written}</tool_call>` }, { text: "Done." });
  await app.ask("Make a file.");
  await expect(app.card).toContainText("echo one > a.txt # ⟨U+202E⟩hidden⟨U+000D⟩");
  await expect(app.card).toContainText("It is not confined");
  await expectAccessible(page);
  await expect(page.getByRole("article")).not.toContainText("tool_call");
  expect(downloads.names()).toEqual([]);

  await app.button("Approve").click();
  await expect(app.receipt).toContainText("Ran 1 command.");
  await expect(app.receipt).toContainText("exit status 0");
  await expect(app.receipt).toContainText("undo leaves its work alone");
  expect(downloads.names()).toEqual(["a.txt"]);
});
