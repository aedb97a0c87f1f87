import type { voice as english } from "@/i18n/en/voice";

export const voice: typeof english = {
  dictation: "语音输入",
  dictationLead: "按住麦克风按钮说话，文字会填入输入框，供你检查。",
  address: "地址",
  model: "模型",
  test: "测试",
  save: "保存",
};
