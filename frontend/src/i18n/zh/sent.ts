import type { sent as english } from "@/i18n/en/sent";

export const sent: typeof english = {
  title: "已发送",
  lead: "你的任务发送过什么、发给了谁。删除对话也会删除它在此列表中的记录。",
  empty: "还没有发送过任何内容",
  emptyHint: "任务联系过的每个模型、搜索服务、网站和 MCP 服务器都会列在这里。",
  search: "查找接收方",
  noMatch: "没有向这个名称的接收方发送过内容。",
  unknown: "未知",
  read: "此任务加入对话的内容：",
  failed: "失败，但可能已送达",
};
