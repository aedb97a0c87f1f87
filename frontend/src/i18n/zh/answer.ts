import type { answer as english } from "@/i18n/en/answer";

export const answer: typeof english = {
  answer: {
    copy: "复制回答",
    copyCode: "复制代码",
    code: "代码",
    table: "表格",
    ticked: "已完成",
    unticked: "未完成",
    image: (description) => (description ? `图片未加载：${description}` : "图片未加载"),
    sources: "来源",
    citation: (n, name, place) => `来源 ${n}：${name}，${place}`,
    page: (page) => `第 ${page} 页`,
    quoteChecked: "Steward 已在该页找到这段引文",
    linkTitle: "要打开这个链接吗？",
    linkLead: "链接会在浏览器中打开。这个地址是模型写的，请先确认它指向哪里。",
    linkOpen: "在浏览器中打开",
  },
};
