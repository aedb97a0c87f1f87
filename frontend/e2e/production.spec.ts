import { fillDownloads, reminder, replies, request } from "./rig/job";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";
import { openProduction } from "./rig/webkit";

function nextFive() {
  const five = new Date();
  five.setHours(five.getHours() < 16 ? 17 : 24 + 17, 0, 0, 0);
  return five;
}

test("the production window does the main job", async ({ machine }) => {
  const { downloads, model, desktop } = machine;
  await fillDownloads(downloads);
  const before = downloads.snapshot();
  model.willReply(...replies(nextFive));
  const { sees, click, fill, shoot, evaluate } = await openProduction(machine);

  await sees("Welcome to Steward");
  await shoot("01-welcome");
  await click("Get started");
  await click(new URL(model.url).host);
  await click("Test");
  await sees("The model answered");
  await shoot("02-model");
  await click("Continue");
  await click("Downloads");
  await sees("Workspace");
  await shoot("03-folders");
  await click("Start using Steward");
  await fill("Message", request);
  await shoot("04-request");
  await click("Send");

  await sees("Expires in");
  await sees(reminder);
  await expect
    .poll(() => evaluate(() => document.querySelectorAll("section button:disabled").length))
    .toBe(0);
  await shoot("05-card");
  expect(downloads.snapshot()).toEqual(before);
  await click("Approve");
  await sees("8 checks passed");
  expect(downloads.has("Reports/Quarterly report.pdf")).toBe(true);
  await shoot("06-receipt");
  await click("Source 2");
  await sees("Steward found this quote on the page");
  await expect.poll(() => evaluate(() => document.querySelectorAll("canvas ~ mark").length)).toBe(1);
  await shoot("07-citation");
  await click("Close the side panel");
  await click("8 checks passed");
  await sees("Sent to");
  await shoot("08-checks");
  await click("8 checks passed");
  await click("Undo");
  await sees("These changes were undone.");
  await sees("Cancelled 1 reminder.");
  expect(downloads.snapshot()).toEqual(before);
  await shoot("09-undone");

  await click("Settings");
  await sees("Server address");
  await shoot("10-settings");
  await click("Close");
  model.willReply(
    {
      calls: [
        call("clarify_question", { question: "When?", options: ["Now", "At noon"], recommended: "Now" }),
      ],
    },
    () => ({
      calls: [call("scheduler_create", { message: "Stretch your legs", at: new Date().toISOString() })],
    }),
    { text: "The reminder is set." },
  );
  await fill("Message", "Remind me to stretch my legs.");
  await click("Send");
  await sees("Takes the recommended answer in");
  await shoot("11-question");
  await click("Now");
  await click("Approve");
  await sees("Reminder for");
  expect(desktop.notifications.map(({ text }) => text).join()).toContain("Stretch your legs");
  await sees("The reminder is set.");
  const hiddenBelow = () => {
    const { scrollHeight, scrollTop, clientHeight } = document.querySelector(
      "section[aria-label=Conversation]",
    );
    return scrollHeight - scrollTop - clientHeight;
  };
  await expect.poll(() => evaluate(hiddenBelow), "the thread follows past a card").toBeLessThan(2);
  await shoot("12-reminder");

  const inlineScriptRan = await evaluate(() => {
    document.head.append(
      Object.assign(document.createElement("script"), { textContent: "window.ran = true" }),
    );
    return "ran" in window;
  });
  expect(inlineScriptRan, "the Content-Security-Policy is in force").toBe(false);
});
