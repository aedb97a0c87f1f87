import type { servers as english } from "@/i18n/en/servers";

export const servers: typeof english = {
  tuning: {
    effort: "推理强度",
    efforts: { none: "无", low: "低", medium: "中", high: "高" },
    ownEffort: "模型默认",
    window: "上下文窗口",
    windowAsked: "向服务器查询",
    windowHint: "单位为 token。Ollama 会按这个大小运行。服务器未说明时，Steward 按 32,000 计。",
    profile: "工具",
    profiles: { full: "全部", six: "六个基本工具", shell: "仅命令行" },
    adapters: "修复格式有误的调用",
    adaptersHint: "适用于会写出错误 JSON，或把调用写进正文的小模型。",
  },
  fallbacks: {
    empty: "还没有备用模型。",
    add: "添加备用模型",
    addDownloaded: (name) => `添加 ${name}`,
    save: "保存备用模型",
    edit: (name) => `编辑 ${name}`,
    earlier: (name) => `优先尝试 ${name}`,
    remove: (name) => `移除 ${name}`,
    allowCloud: "即使在云端，也允许接替本地模型",
    cloudHint: "不勾选时，与本地模型的对话绝不会发到云端。",
    switched: (model, host) => `已切换到 ${host} 上的 ${model}`,
  },
};
