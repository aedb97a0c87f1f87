import { join } from "node:path";
import { expectAccessible } from "./rig/accessible";
import { fillDownloads } from "./rig/job";
import { startListener } from "./rig/listener";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

/** Runs in the window. Counts the dark pixels of the page that is drawn, under its mark and elsewhere. */
function ink(canvas) {
  const [page, mark] = [canvas, canvas.nextElementSibling].map((element) => element.getBoundingClientRect());
  const scale = canvas.width / page.width;
  const dark = (...area) =>
    canvas
      .getContext("2d")
      .getImageData(...area.map((length) => length * scale))
      .data.filter((value) => value < 100).length;
  const under = dark(mark.left - page.left, mark.top - page.top, mark.width, mark.height);
  return { under, elsewhere: dark(0, 0, page.width - 1, page.height - 1) - under };
}

test("the side panel has the plan, the changes and the sources, and opens each file", async ({
  app,
  machine,
  page,
}) => {
  const { button, ask, answer } = app;
  const { downloads, model, desktop } = machine;
  const listener = await startListener();
  const markup = `<img src="${listener.url}/html"> ![chart](${listener.url}/markdown)`;
  await fillDownloads(downloads);
  downloads.write("notes.txt", `${markup}\nSend it by Friday.\n`);
  const panel = page.getByRole("complementary", { name: "Side panel" });
  const tab = (name) => panel.getByRole("tab", { name });
  const produced = page.getByRole("list", { name: "Files that were written" });
  const sheet = panel.getByRole("group", { name: "Document" });

  await test.step("empty, by keyboard, and resized", async () => {
    model.willReply({ text: "Hello." });
    await ask("Hello?");
    await expect(answer).toHaveText("Hello.");
    await page.keyboard.press("Control+j");
    await expect(panel).toContainText("No plan yet");
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowRight");
    await expect(panel).toContainText("Nothing has been changed");
    await expectAccessible(page);
    await panel.getByRole("separator").press("ArrowLeft");
    await expect(panel).toHaveCSS("width", "472px");
    await panel.getByRole("separator").hover();
    await page.mouse.down();
    await page.mouse.move(100, 400);
    await page.mouse.up();
    await expect(page.getByRole("main"), "the conversation keeps its room").toHaveCSS("width", "460px");
    await panel.getByRole("separator").dblclick();
    await expect(panel).toHaveCSS("width", "440px");
  });

  await test.step("the lists follow a task as it runs", async () => {
    const citations = [
      {
        path: "Quarterly report.pdf",
        page: 2,
        quote: "Shipping costs fell by a fifth after the warehouse moved.",
      },
      { path: "notes.txt", page: 1, quote: "send it by Friday" },
    ];
    const done = { calls: [call("end_step", { outcome: "done" })] };
    model.willReply(
      { calls: [call("make_plan", { steps: [{ do: "Read the report" }, { do: "Write the summary" }] })] },
      {
        calls: [
          call("read_document", { path: "Quarterly report.pdf" }),
          call("read_document", { path: "notes.txt" }),
        ],
      },
      done,
      {
        calls: [
          call("file_write", { path: "summary.md", content: `# Summary\n\nCosts fell.\n\n${markup}\n` }),
          call("file_edit", { path: "notes.txt", old: "Friday.", new: "Friday. Drafted." }),
        ],
      },
      done,
      { calls: [call("task_complete", { summary: "Costs fell [1], and it is due soon [2].", citations })] },
    );
    await ask("Summarise the report.");
    await expect(tab("Sources")).toHaveText("Sources2");
    await tab("Plan").click();
    await expect(panel).toContainText("1 of 2");
    await expectAccessible(page);
    await button("Approve").click();
    await expect(answer).toContainText("Costs fell");
    await expect(panel).toContainText("2 of 2");

    await tab("Changes").click();
    await expectAccessible(page);
    await button("See what changed in notes.txt").click();
    await expect(panel.getByRole("group", { name: "What changed" })).toContainText("Friday. Drafted.");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await expect(button("See what changed in notes.txt")).toBeFocused();
    await tab("Sources").click();
    await expect(panel.getByRole("list", { name: "Quotes" })).toHaveCount(2);
    await expectAccessible(page);
  });

  await test.step("a citation opens its page, with the quote marked, in a narrow window too", async () => {
    await button("Close the side panel").click();
    await page.setViewportSize({ width: 900, height: 600 });
    await answer.getByRole("button", { name: "Source 1" }).press("Enter");
    await expect(sheet.locator("mark")).toBeInViewport({ ratio: 1 });
    await expect(button("Show the sidebar")).toBeVisible();
    const { under, elsewhere } = await sheet.getByRole("img", { name: "Page 2" }).evaluate(ink);
    expect(elsewhere, "the page's heading").toBeGreaterThan(0);
    expect(under, "its one sentence").toBeGreaterThan(5 * elsewhere);
    await expectAccessible(page);

    await button("Previous page").click();
    await expect(sheet.getByRole("img", { name: "Page 1" })).toBeVisible();
    await expect(sheet.locator("mark")).toHaveCount(0);
    await button("Go to the quote").click();
    await button("Show as plain text").click();
    await expect(sheet.locator("mark")).toHaveText(/^Shipping costs .* moved\.$/);

    await answer.getByRole("button", { name: "Source 2" }).click();
    await expect(sheet.locator("mark")).toHaveText("Send it by Friday");
    await expect(sheet).toContainText(markup);
    await expect(panel).toContainText("This page has changed since Steward read it.");
  });

  await test.step("a file's card follows it through a move and an undo", async () => {
    model.willReply(
      { calls: [call("fs_move", { from: "summary.md", to: "Sent/Q3.md" })] },
      { text: "Filed." },
    );
    await ask("File the summary.");
    await button("Approve").click();
    await produced.getByRole("button", { name: "View Q3.md" }).click();
    await expect(sheet.getByRole("heading", { name: "Summary" })).toBeVisible();
    await expect(sheet).toContainText("Image not loaded: chart");
    await expectAccessible(page);
    await produced.getByRole("button", { name: "Open Q3.md" }).click();
    await expect.poll(desktop.opened).toEqual([join(downloads.path, "Sent/Q3.md")]);

    await button("Back to the list").click();
    await tab("Changes").click();
    await panel.getByRole("button", { name: "Undo" }).first().click();
    await expect(produced.getByRole("button", { name: "Show summary.md in its folder" })).toBeVisible();
    await panel.getByRole("button", { name: "Undo" }).last().click();
    await expect(produced.getByRole("listitem").first()).toHaveText("summary.mdNo longer there");
    await produced.getByRole("button", { name: "View summary.md" }).click();
    await expect(panel.getByRole("alert")).toContainText("Look for it in the vault.");
    await expectAccessible(page);
  });
  expect(listener.connections).toBe(0);
});
