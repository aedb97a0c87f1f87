import type { composer as english } from "@/i18n/en/composer";

export const composer: typeof english = {
  composer: {
    label: "消息",
    placeholder: "有事交给 Steward…",
    send: "发送",
    stop: "停止",
    needsModel: "请先选择模型",
    held: "请等任务结束后再发送，或先停止任务。",
    mode: (name) => `模式：${name}`,
  },
  modes: {
    ask: { label: "询问", detail: "每项更改都要等你批准。" },
    auto: { label: "自动", detail: "在你的文件夹中，可撤销的更改直接执行，其余的等你批准。" },
    read_only: { label: "只读", detail: "Steward 只读取和回答，不做任何更改。" },
  },
};
