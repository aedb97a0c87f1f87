import type { speech as english } from "@/i18n/en/speech";

export const speech: typeof english = {
  read: "朗读",
  stop: "停止朗读",
  stopHint: "停止朗读（Esc）",
  every: "朗读每个回答",
  everyDetail: "在当前对话中，边生成边朗读。按 Esc 停止。",
  settings: "语音设置",

  title: "朗读",
  lead: "每个回答都有朗读按钮。代码、引文标记和思考过程不会读出。",
  readBy: "朗读方式",
  system: "系统语音",
  other: "其他服务器",
  voice: "音色",
  speed: "语速",
  times: (speed) => `${speed} 倍`,
  staysInSystem: "系统语音无需设置，Steward 不会把文字发往任何地方。",
  staysHere: (host) => `回答的文字会发给本机上的 ${host}。`,
  goesTo: (host) => `回答的文字会离开本机，发给 ${host}。绝不离开本机的对话由系统语音朗读。`,
  willGoTo: "保存后，回答的文字会发往这个地址。测试只发送一个固定的句子。",
  done: { test: "测试句子已播放。", save: "已保存。" },
};
