import { afterEach, expect, test } from "vitest";
import { speak, t } from ".";
import { en } from "./en";
import { formatDuration, formatList, formatMoment, formatPages, formatSize, formatWait } from "./format";
import { readRepeat } from "./repeat";
import { zh } from "./zh";

afterEach(() => speak("en"));

/** Lists each message under its path. The types leave the keys of maps and the lengths of lists open. */
function leaves(messages: unknown, path = ""): [string, unknown][] {
  if (typeof messages !== "object" || messages === null) return [[path, messages]];
  const entries = messages instanceof Map ? [...messages] : Object.entries(messages);
  return entries.flatMap(([key, value]) => leaves(value, `${path}.${key}`));
}

test("Chinese has every message", () => {
  const paths = (messages: unknown) => leaves(messages).map(([path]) => path);
  expect(paths(zh).toSorted()).toEqual(paths(en).toSorted());
});

test("no Chinese message is left in English", () => {
  const names = /Steward|Chat Completions|Responses|Markdown|Ctrl|\S+\/\S+/g;
  const english = leaves(zh).filter(
    ([, text]) =>
      typeof text === "string" && /^\P{sc=Han}*[a-z]{2}\P{sc=Han}*$/u.test(text.replace(names, "")),
  );
  expect(english).toEqual([]);
});

test("numbers, times and lists follow the language", async () => {
  const written = () => [
    formatMoment("2099-01-05T17:00"),
    formatSize(1_250_000),
    formatDuration(1500),
    formatWait(30 * 86_400_000),
    formatList(["a", "b"]),
    formatPages([1, 2, 3, 7]),
    t.effects.files(1),
    t.effects.files(2000),
    document.documentElement.lang,
  ];
  await speak("zh-CN");
  expect(written().join("|")).toMatch(
    /^2099 年 1 月 5 日 ?周一 17:00\|1\.3 MB\|1\.5 秒\|30 天后\|a、b\|1–3、7\|1 个文件\|2,000 个文件\|zh-CN$/,
  );
  await speak("en");
  expect(written().join("|")).toMatch(
    /^Mon, Jan 5, 2099, 5:00\sPM\|1\.3 MB\|1\.5 sec\|in 30 days\|a, b\|1–3, 7\|1 file\|2,000 files\|en$/,
  );
});

test.each([
  ["FREQ=DAILY", "every day", "每天"],
  ["FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,SU", "every 2 weeks on Mon, Sun", "每 2 周的周一、周日"],
  ["FREQ=MONTHLY;COUNT=3", "every month, 3 times in all", "每个月，共 3 次"],
])("%s is put in words", async (rule, english, chinese) => {
  expect(t.effects.every(readRepeat(rule))).toBe(english);
  await speak("zh-CN");
  expect(t.effects.every(readRepeat(rule))).toBe(chinese);
});

test.each([
  "FREQ=MONTHLY;BYDAY=-1FR",
  "FREQ=MONTHLY;BYDAY=FR",
  "FREQ=DAILY;UNTIL=20300101T000000Z",
  "FREQ=DAILY;BYHOUR=9,17",
])("%s is not, since words would say less", (rule) => expect(readRepeat(rule)).toBeUndefined());
