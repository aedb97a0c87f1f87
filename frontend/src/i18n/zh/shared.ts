import type { shared as english } from "@/i18n/en/shared";
import { formatNumber } from "@/i18n/format";

export const shared: typeof english = {
  title: "共享资料库",
  off: "索引在这台电脑上。要在多台电脑上搜索同一个资料库，请把它放在装有 pgvector 的 PostgreSQL 数据库中。",
  on: (host) => `索引在 ${host} 上，其中有每台使用它的电脑的集合。`,
  address: "数据库地址",
  password: "密码",
  passwordKept: "留空则沿用已保存的密码",
  sent: "你的集合中每份文档的全文和路径都会发送到该服务器，任何能使用该数据库的人都能读到。每次搜索的词语也会发送过去。记忆和维基只留在这台电脑上。",
  again: "之后会重新为你的集合建立索引。",
  stopping: "停止共享会从服务器上移除这台电脑的文档。",
  fromEnvironment: "目前由 STEWARD_LIBRARY_URL 决定。你保存的设置在没有它时生效。",
  works: (documents, collections) =>
    `连接正常，其中有 ${formatNumber(collections)} 个集合，共 ${formatNumber(documents)} 份文档。`,
  unencrypted: "此连接未加密，请只在你信任的网络中使用。",
  test: "测试连接",
  share: "共享",
  stop: "停止共享",
};
