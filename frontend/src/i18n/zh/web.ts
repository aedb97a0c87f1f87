import type { web as english } from "@/i18n/en/web";
import { formatNumber } from "@/i18n/format";

export const web: typeof english = {
  search: "搜索服务",
  searchLead: "没有搜索服务时，Steward 可以读取网页，但无法查找网页。该服务能看到每次搜索的内容。",
  service: "服务",
  services: { off: "无", tavily: "Tavily 搜索", brave: "Brave 搜索", searxng: "SearXNG 实例" },
  getKey: "获取密钥",
  address: "地址",
  addressHint: "它必须已开启 JSON 格式。内部地址仅允许用于搜索。",
  fromEnvironment: (names) => `环境变量 ${names} 覆盖了这些设置。`,
  test: "测试",
  save: "保存",
  saved: "已保存，从下一个任务起生效。",
  forget: "删除密钥",
  works: (hits) => `可以使用：试搜索找到了 ${formatNumber(hits)} 个网页。`,
  hosts: "允许访问的内部主机",
  hostsLead: "除这些主机外，任务和浏览器无法访问这台电脑或你的内部网络。卡片审批仍然适用。",
  host: "要允许的主机",
  allow: "允许",
  disallow: (host) => `不再允许 ${host}`,
  open: (host) => `在你的浏览器中打开 ${host}`,
  asRead: "这是 Steward 当时读到的文本，网页此后可能已有变化。",
  unread: "Steward 没有读取这一页。请在浏览器中打开该文档查看。",
  excerpts: "仅摘录",
};
