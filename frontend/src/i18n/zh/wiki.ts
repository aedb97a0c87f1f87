import type { wiki as english } from "@/i18n/en/wiki";
import { formatNumber } from "@/i18n/format";

export const wiki: typeof english = {
  empty: "你和 Steward 共同维护的笔记",
  emptyHint:
    "可以说“把锅炉的保养方法记到维基里”，也可以自己写一页。页面就是普通的 Markdown 文件，Steward 会在其中查阅资料。",
  emptyFolder: "这个文件夹里没有页面。",
  create: "新建页面",
  createMissing: "创建这个页面",
  openFolder: "打开维基文件夹",
  search: "搜索维基",
  results: "结果",
  nothing: "没有匹配的页面。请换些词试试。",
  contents: "页面",
  pages: (n) => `${formatNumber(n)} 个页面`,
  expand: (name) => `${name} 中的页面`,
  trail: "当前位置",
  top: "全部页面",
  blank: "这个页面是空的。",
  edit: "编辑",
  delete: (name) => `删除 ${name}`,
  name: "名称",
  nameHint: "用斜杠把它放进文件夹，例如：家/锅炉。",
  text: "正文（Markdown）",
  textHint: "第一段会成为页面的摘要。按 Ctrl+S 保存。",
  save: "保存",
  overwrite: "改为保存我的版本",
  discard: "放弃",
  discardTitle: "放弃你的更改？",
  discardWarning: "你输入的内容尚未保存。",
  saved: (address) => `已保存 ${address}。`,
  deleted: (address) => `已把 ${address} 移入保管库。`,
};
