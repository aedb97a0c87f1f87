import type * as wire from "@/bridge";
import type { usage as english } from "@/i18n/en/usage";
import { formatDollars, formatNumber } from "@/i18n/format";

function cost({ requests, cost, unpriced, estimated }: wire.Usage): string | undefined {
  if (!requests) return undefined;
  if (!cost) return unpriced ? "价格未知" : "免费";
  return `${estimated ? "约 " : ""}${formatDollars(cost)}${unpriced ? " + 未知费用" : ""}`;
}

function rate({ host, source, price }: wire.Rate): string {
  const amounts =
    price &&
    `输入 ${formatDollars(price.input)}，缓存 ${formatDollars(price.cached ?? price.input)}，输出 ${formatDollars(price.output)}`;
  const words: Record<wire.PriceSource, string> = {
    reported: "服务器会报告每次请求的费用",
    entered: `${amounts}（由你填写）`,
    listed: `${amounts}（服务器标价）`,
    local: "本地运行，免费",
    unknown: "价格未知",
  };
  return `${host} · ${words[source]}`;
}

export const usage: typeof english = {
  cost,
  rate,
  spent(used) {
    const cached = used.cached_tokens ? `（缓存 ${formatNumber(used.cached_tokens)}）` : "";
    const about = used.estimated ? "约" : "";
    const tokens = `输入${about} ${formatNumber(used.input_tokens)} token${cached}，输出${about} ${formatNumber(used.output_tokens)} token`;
    return [tokens, cost(used)].filter(Boolean).join(" · ");
  },
  caps: { task: "每个任务的费用上限（美元）", day: "每天的费用上限（美元）" },
  noCap: "不设上限",
  capsHint: "每次请求前检查，所以最后一次请求可能超出上限。免费模型不受限制。",
  notACap: "请输入大于零的金额，例如 0.50；留空表示不设上限。",
  blindCap: (models) => `${models.join("、")} 的价格未知，费用上限无法生效。请在下方填写价格。`,
  prices: "每百万 token 的价格",
  edit: (model) => `填写 ${model} 的价格`,
  parts: { input: "输入", cached: "缓存输入", output: "输出" },
  asInput: "与输入相同",
  notAPrice: "请以美元填写输入和输出的价格，例如 1.25。",
  save: "保存价格",
  forget: "清除",
  columns: ["日期和模型", "输入 token", "缓存", "输出", "费用"],
  today: "今天",
  total: (days) => `最近 ${days} 天`,
};
