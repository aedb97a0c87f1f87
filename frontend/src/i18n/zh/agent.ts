import type { agent as english } from "@/i18n/en/agent";
import { formatNumber } from "@/i18n/format";

export const agent: typeof english = {
  plan: {
    label: "计划",
    first: "先做计划",
    firstHint: "模型会先列出步骤再动手，你可以看到每一步的进度。",
    progress: (ended, all) => `${ended} / ${all}`,
    changed: (times) => `调整过 ${times} 次`,
    condition: (text) => `条件：${text}`,
    parallel: "同时进行",
    stages: {
      waiting: "等待中",
      running: "进行中",
      done: "已完成",
      skipped: "已跳过",
      failed: "失败",
      answered: "仅以文字作答，未执行操作",
      unfinished: "未完成",
    },
  },
  subtask: {
    badge: "子任务",
    steps: "子任务的步骤",
    report: "子任务的汇报（未经核验）",
  },
  compaction: {
    brief: "压缩了较早的消息",
    summary: (messages) =>
      messages === 0 ? "缩短了放不下的结果" : `压缩了 ${formatNumber(messages)} 条较早的消息以腾出空间`,
    sizes: (before, after) =>
      `请求从约 ${formatNumber(before)} 个 token 缩减到 ${formatNumber(after)} 个。内容没有删除，模型仍可全部搜索到。`,
    overflow: "服务器此前因请求过长而拒绝了它。",
    digest: "模型看到的摘要",
  },
  question: {
    label: "模型提问",
    waiting: "等待你回答",
    recommended: "推荐",
    own: "输入你自己的回答",
    send: "回答",
    leave: "让它决定",
    stop: "停止任务",
    caution: "你的回答会发给模型，不代表批准任何操作。切勿在此输入密码。",
    takes: (clock) => `${clock} 后采用推荐的回答`,
    unanswered: "未回答",
    serverAsks: (server) => `MCP 服务器 ${server} 提问`,
    decline: "不予回答",
    serverCaution: (server) =>
      `这些话来自 ${server}，而非 Steward。你的回答会发给它，不代表批准任何操作。切勿在此输入密码。`,
  },
};
