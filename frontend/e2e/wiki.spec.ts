import { join } from "node:path";
import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

const boiler = `# Boiler

It is serviced each **May**, by the firm on [the list](../contacts#Heating).

## Parts

| Part | Model |
|---|---|
| Valve | V4 |

See viking://home/garden.md and [this](javascript:alert(1)). <img src=x onerror=alert(1)>
`;

test("the wiki is written by a task, then browsed, searched and edited", async ({ app, machine, page }) => {
  const { ask, button, card, receipt } = app;
  const { data, downloads, model } = machine;
  const tab = page.getByRole("tabpanel", { name: "Wiki" });
  const link = (name) => tab.getByRole("link", { name });
  const text = tab.getByRole("textbox", { name: "Text, in Markdown" });
  const show = async () => {
    await button("Library").click();
    await page.getByRole("tab", { name: "Wiki" }).click();
  };
  /** With E2E_SHOTS naming a folder, it also saves the view in both themes and two widths. */
  async function inspect(name) {
    await expectAccessible(page);
    const folder = process.env.E2E_SHOTS;
    for (const [colorScheme, width] of folder ? Object.entries({ dark: 900, light: 1280 }) : []) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 700 });
      await page.screenshot({
        path: join(folder, `wiki-${name}-${colorScheme}.png`),
        animations: "disabled",
      });
    }
  }

  await test.step("it begins empty, and says what it is for", async () => {
    await show();
    await expect(tab).toContainText("Notes that you and Steward keep together");
    await inspect("empty");
  });

  await test.step("a card names the page, and what was read before", async () => {
    downloads.write("invoice.txt", "Service in May. Valve V4.");
    const citations = [{ path: "viking://home/boiler", page: 1, quote: "serviced each" }];
    model.willReply(
      { calls: [call("file_read", { path: "invoice.txt" })] },
      { calls: [call("viking_write_l2", { path: "home/boiler", content: boiler })] },
      { calls: [call("viking_read_l2", { path: "home/boiler" })] },
      { calls: [call("task_complete", { summary: "See [Boiler](viking://home/boiler) [1].", citations })] },
    );
    await button("New chat").click();
    await ask("Note the invoice in the wiki.");
    await expect(card).toContainText("Proposed after reading invoice.txt.");
    await expect(card).toContainText("viking://");
    await expect(card).not.toContainText(data.path);
    await inspect("card");
    await button("Approve").click();
    await expect(receipt).toContainText("viking://home/boiler.md");
    await button("View boiler.md").click();
    await expect(page.getByRole("group", { name: "Document" })).toContainText("It is serviced each May");
    await inspect("receipt");
    await page.keyboard.press("Escape");
  });

  await test.step("links lead between pages, and nowhere else", async () => {
    data.write(
      "wiki/contacts.md",
      "Whom to call.\r\n\r\n## Heating\r\n\r\nThe plumber comes on Mondays.\r\n",
    );
    await app.answer.getByRole("link", { name: "Boiler" }).click();
    await expect(tab.getByRole("link")).toHaveText(["the list", "viking://home/garden.md"]);
    await expect(tab.locator("img, [href]")).toHaveCount(0);
    await inspect("page");
    await link("the list").press("Enter");
    await expect(tab.getByRole("heading", { name: "Heating" })).toBeInViewport();
    await button("All pages").click();
    await expect(tab.getByRole("list", { name: "Pages" })).toContainText(
      "It is serviced each May, by the firm",
    );
    await inspect("tree");
  });

  await test.step("search finds a passage", async () => {
    await tab.getByRole("textbox", { name: "Search the wiki" }).fill("plumbers");
    const results = tab.getByRole("list", { name: "Results" }).getByRole("button");
    await expect(results).toHaveText([/viking:\/\/contacts.md.*comes on Mondays/]);
    await inspect("search");
    await results.click();
  });

  await test.step("an edit does not overwrite another unasked, and is undone", async () => {
    await button("Edit").click();
    await text.fill("Mine.");
    data.write("wiki/contacts.md", "From another editor.");
    await text.press("Control+s");
    await expect(tab.getByRole("alert")).toContainText("has changed since you began");
    await inspect("editor");
    await button("Save mine instead").click();
    await expect(tab.getByRole("article")).toHaveText("Mine.");
    await button("Undo").click();
    await expect(tab.getByRole("article")).toHaveText("From another editor.");
  });

  await test.step("a page is made by keyboard, deleted and brought back from History", async () => {
    await button("All pages").click();
    await button("New page").press("Enter");
    await page.keyboard.type("home/garden");
    await page.keyboard.press("Tab");
    await page.keyboard.type("Roses.");
    await page.keyboard.press("Control+s");
    await expect(tab.getByRole("article")).toHaveText("Roses.");
    await button("Delete garden.md").click();
    await expect(tab.getByRole("status")).toContainText("Moved viking://home/garden.md to the vault.");
    await inspect("deleted");
    await button("History").click();
    const entry = page.getByRole("article", { name: "You deleted viking://home/garden.md" });
    await entry.getByRole("button", { name: "Undo" }).click();
    await expect(entry).toContainText("Undone");
    expect(data.read("wiki/home/garden.md")).toBe("Roses.");
  });
});
