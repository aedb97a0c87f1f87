import { expectAccessible } from "./rig/accessible";
import { call } from "./rig/model";
import { expect, test } from "./rig/test";

/** Returns the English words that a part of the window shows, or says to a screen reader. */
async function englishIn(locator) {
  const tree = await locator.ariaSnapshot();
  const spoken = tree.replace(/^\s*- '?[\w/]+:?/gm, "").replace(/\[\w+(=\w+)?\]/g, "");
  const names = /\/\S*\/Downloads|Steward|token|Ctrl|Enter|Downloads|txt|scripted-model|\b[a-z]+_[a-z_]+/g;
  return spoken.replace(names, "").match(/[A-Za-z]{2,}/g) ?? [];
}

test("on a Chinese system, the job, its undo and its errors are in Chinese", async ({
  app,
  machine,
  page,
}) => {
  const { downloads, model } = machine;
  const { button } = app;
  machine.env.LANG = "zh_CN.UTF-8";
  await app.restart();
  const composer = page.getByRole("textbox", { name: "消息" });
  const card = page.getByRole("region", { name: "需要你批准" });
  const turn = page.getByRole("article").last();
  const receipt = turn.getByRole("region", { name: "回执" });
  const ask = async (text) => {
    await composer.fill(text);
    await button("发送").click();
  };
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");

  downloads.write("季度报告.txt", "销售额增长了百分之十八。\n");
  const before = downloads.snapshot();
  const filed = "报告/季度报告.txt";
  model.sideAnswer = "归档季度报告";
  model.willReply(
    { calls: [call("file_read", { path: "年度报告.txt" })] },
    { calls: [call("read_document", { path: "季度报告.txt" })] },
    {
      calls: [
        call("fs_create_directory", { path: "报告" }),
        call("fs_move", { from: "季度报告.txt", to: filed }),
        call("scheduler_create", { message: "发送报告", at: "2099-01-05T17:00" }),
      ],
    },
    {
      calls: [
        call("task_complete", {
          summary: "销售额增长了 18% [1]。",
          citations: [{ path: filed, page: 1, quote: "增长了百分之十八" }],
          deliverables: [filed],
        }),
      ],
    },
  );

  await test.step("the card", async () => {
    await ask("总结季度报告并归档，再提醒我发出去。");
    await expect(card).toContainText("新建 1 个文件夹，移动 1 个文件，设置 1 个提醒。");
    await expect(card).toContainText(/2099 年 1 月 5 日/);
    expect(await englishIn(card)).toEqual([]);
    await expectAccessible(page);
    await button("批准").click();
  });

  await test.step("the receipt, with a failure that the model read in English", async () => {
    await receipt.getByRole("button", { name: /8 项核验通过/ }).click();
    await expect(receipt).toContainText("在所引的页面上找到了 1 处引文");
    await expect(receipt).toContainText(/年度报告\.txt.*不存在/);
    expect(await englishIn(page.locator("body"))).toEqual([]);
    expect(model.lastRequest()).toMatch(/in Simplified Chinese.*Error: [^\n]*does not exist/s);
    expect(downloads.has(filed)).toBe(true);
  });

  await test.step("undo", async () => {
    await button("撤销").click();
    await expect(receipt).toContainText("这些更改已撤销。");
    expect(downloads.snapshot()).toEqual(before);
  });

  await test.step("a server that refuses the key", async () => {
    model.key = "another-key";
    await ask("你好");
    await expect(turn).toContainText("需要 API 密钥。请在设置中填写");
    await expectAccessible(page);
  });

  await test.step("another language takes effect at once, in the host too", async () => {
    await button("设置").click();
    await page.getByRole("tab", { name: "外观" }).click();
    await page.getByRole("radio", { name: "English" }).click();
    await page.getByRole("tab", { name: "Assistants" }).click();
    await expect(button("Use Researcher")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });
});
