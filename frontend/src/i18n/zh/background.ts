import type { background as english } from "@/i18n/en/background";

export const background: typeof english = {
  closeToTray: "关闭到托盘",
  closeToTrayLead: "关闭窗口后 Steward 继续运行，提醒和例行任务照常进行。",
  noTray: "此桌面没有托盘，因此关闭窗口会退出 Steward。在 GNOME 上，可通过 AppIndicator 扩展添加托盘。",
  login: "登录时启动",
  loginLead: "Steward 在托盘中启动，不显示窗口。",
  loginLeadNoTray: "Steward 启动时窗口最小化。",
  disabled: "它已在系统的启动应用列表中被关闭。在这里开启，也会同时更改该列表。",
  other: "登录时启动的是另一份 Steward。开启后将改为启动这一份。",
  hotkey: "全局快捷键",
  hotkeyLead: "在任何程序中唤出 Steward，即可开始输入。",
  keys: "按键",
  keysHint: "点击此处，然后按下新的组合键。",
  copy: "复制命令",
  shortcutLead: "在桌面的键盘设置中为下面的命令指定快捷键，就能在任何程序中唤出 Steward 并开始输入。",
};
