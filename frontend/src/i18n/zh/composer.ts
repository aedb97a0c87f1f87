import type { composer as english } from "@/i18n/en/composer";
import { formatNumber } from "@/i18n/format";

export const composer: typeof english = {
  composer: {
    label: "消息",
    placeholder: "有事交给 Steward，输入 @ 选择文件，/ 使用命令",
    send: "发送",
    stop: "停止",
    needsModel: "请先选择模型",
    meanwhile: "可以继续输入，请求会排队等候",
    mode: (name) => `模式：${name}`,
  },
  attachments: {
    attach: "添加文件",
    list: "附件",
    sent: "附带的文件",
    folder: "文件夹",
    pasted: "图片.png",
    drop: "松开即可添加文件",
    remove: (name) => `移除 ${name}`,
    tooMany: {
      image: (n) => `每个请求最多附带 ${n} 张图片。`,
      file: (n) => `每个请求最多附带 ${n} 个文件。请改为添加它们所在的文件夹。`,
    },
    tooLarge: {
      image: (name, megabytes) => `无法添加 ${name}：它超过了 ${megabytes} MB。请另存一份较小的副本再添加。`,
      file: (name, megabytes) => `无法添加 ${name}：粘贴的文件最大 ${megabytes} MB。请改用回形针按钮选择它。`,
    },
    unreadable: (name) => `无法添加 ${name}：它不是可读取的文件。`,
  },
  mentions: {
    title: "你的文件夹中的文件",
    looking: "正在查找…",
    none: "你的文件夹中没有这样命名的文件。其他位置的文件可以用回形针按钮添加。",
  },
  commands: {
    title: "命令",
    reply: "命令的结果",
    source: "Steward 自己的回复，并非来自模型",
    running: "正在处理…",
    current: "当前生效",
    dismiss: "关闭结果",
    stop: "停止此命令",
  },
  brainstorm: {
    name: "头脑风暴",
    detail: "Steward 会探讨想法并向你提问，不能做任何更改。",
    end: "结束头脑风暴",
  },
  queue: {
    label: "队列",
    add: "加入队列",
    waiting: (n) => `${n} 个请求正在等待此任务完成`,
    paused: "队列已暂停",
    sendNext: "发送下一个",
    first: "移到最前",
    edit: "在输入框中编辑",
    remove: "移出队列",
  },
  followUps: {
    label: "追问建议",
    moved: ["看看文件夹里现在有什么", "还有什么需要整理的吗？"],
    read: ["用表格列出要点", "把这些保存为文件"],
    long: ["再简短一些", "举个例子", "把这些保存为文件"],
  },
  meter: {
    title: "上下文与费用",
    label: (percent, price) => `上下文已用 ${percent}%${price ? `，已花费 ${price}` : ""}`,
    context: "上下文",
    tokens: (used, of) => `${formatNumber(used)} / ${formatNumber(of)} token`,
    compacts: (limit) => `超过 ${formatNumber(limit)} token 后，模型只会看到较早消息的摘要，而不是原文。`,
    spent: "此对话",
    nothing: "没有向模型服务器发送请求。",
    settings: "用量与预算",
  },
  modes: {
    ask: { label: "询问", detail: "每项更改都要等你批准。" },
    auto: { label: "自动", detail: "在你的文件夹中，可撤销的更改和已隔离的命令直接执行，其余的等你批准。" },
    read_only: { label: "只读", detail: "Steward 只读取和回答，不做任何更改。" },
  },
};
