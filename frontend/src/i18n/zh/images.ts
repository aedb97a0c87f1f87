import type { images as english } from "@/i18n/en/images";

export const images: typeof english = {
  described: (model, name) => `${model} 描述了 ${name}`,
  description: (host) => `来自 ${host}，未经核验`,
  settings: "图片设置",
  none: "没有视觉模型",
  choose: "选择视觉模型",
  change: "更换视觉模型",
  forget: "移除视觉模型",
  save: "保存视觉模型",
  trial: { testing: "正在给模型看一张图片…", works: "模型看到了图片。" },
  blind: (model) => `${model} 不能识图`,
  blindHint: "Steward 通常能自行判断。如果服务器接收图片却不理会，请开启此项。",
};
