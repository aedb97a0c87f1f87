import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

const renewal = "Your home insurance renews on 14 March 2031.";

test("a folder is indexed, followed and searched, and an answer cites it", async ({ app, machine, page }) => {
  const { documents, model } = machine;
  documents.write("House/policy.md", `# Home policy\n\n## Renewal\n\n${renewal}\n`);
  documents.write("recipes.txt", "Soak the beans overnight.");
  documents.write("broken.docx", "PK\x03\x04\0\0");
  await app.button("Library").click();
  await app.button("Documents").click();
  await expectAccessible(page);
  await app.button("Add to the library").click();

  const collection = page.getByRole("listitem", { name: "Documents" });
  await expect(collection).toContainText("3 documents · 2 passages");
  await app.button("1 not read in full").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/broken\.docx.*Not read/]);
  await page.keyboard.press("Escape");
  documents.write("car.txt", "The car's service is due in May.");
  await expect(collection).toContainText("4 documents · 3 passages");

  await page.getByLabel("Ask or search the library").fill("insurance renewal");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Results" }).getByRole("listitem")).toHaveText([
    /policy\.md[^]*14 March/,
  ]);
  await expectAccessible(page);

  const citations = [{ path: `${documents.path}/House/policy.md`, page: 1, quote: renewal }];
  model.willReply(
    { calls: [call("knowledge_search", { query: "insurance renewal" })] },
    { calls: [call("task_complete", { summary: "It renews on 14 March. [1]", citations })] },
  );
  await page.keyboard.press("Control+n");
  await app.ask("Where is my insurance renewal?");
  await page.getByRole("list", { name: "Sources" }).getByRole("button").click();
  await expect(page.getByRole("group", { name: "Document" }).locator("mark")).toHaveText(renewal);
});

test("a workspace's instructions wait for trust", async ({ app, machine: { downloads, model }, page }) => {
  downloads.write("AGENTS.md", "Sign as the treasurer.");
  downloads.write(
    ".agents/skills/dues/SKILL.md",
    "---\ndescription: Collect: the club's dues.\n---\nAsk twice.",
  );
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await app.button("Review").click();
  await expect(page.getByRole("switch", { name: "dues" })).toBeDisabled();
  await app.button("Read AGENTS.md").click();
  await expect(page.getByRole("dialog")).toContainText("Sign as the treasurer.");
  await page.keyboard.press("Escape");
  await page.getByRole("switch", { name: "Trust Downloads" }).click();
  await expect(app.button("Use dues")).toBeVisible();
  await expectAccessible(page);

  model.willReply({ calls: [call("skill_read", { name: "dues" })] }, { text: "I asked twice." });
  await app.button("Use dues").click();
  await expect(app.composer).toHaveValue("Use the skill dues on ");
  await app.ask("Use the skill dues on May.");
  await expect(app.answer).toContainText("I asked twice.");
  expect(model.lastRequest()).toMatch(/Sign as the treasurer\.[^]*Ask twice\./);
});
