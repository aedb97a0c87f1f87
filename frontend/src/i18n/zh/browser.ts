import type { browser as english } from "@/i18n/en/browser";

export const browser: typeof english = {
  title: "Steward 的浏览器",
  lead: "它有自己的配置文件。打开它并登录一次网站，任务就能沿用登录状态。",
  open: "打开 Steward 的浏览器",
  headless: "浏览器不会显示窗口，因为没有显示器或设置了 STEWARD_BROWSER_HEADLESS。",
  profile: "登录状态、历史记录和网站数据",
  profileDetail: "它们只保存在这台电脑上，不会进入备份。",
  clear: "清除…",
  clearTitle: "清除浏览器的配置文件？",
  clearWarning:
    "Steward 的浏览器会关闭，并清除其登录状态、历史记录、书签和网站数据。此操作无法撤销。你自己的浏览器不受影响。",
  clearConfirm: "永久清除",
  program: "其他浏览器的程序",
  programHint: "Edge、Chrome 或 Chromium 的完整路径。留空则使用找到的第一个。",
  fromEnvironment: "已设置 STEWARD_BROWSER，它会覆盖此项。",
  use: "使用",
  attach: "改用我自己的浏览器",
  attachLead: "任务会使用你已打开的浏览器及其中的登录状态。",
  attachWarning:
    "任务一旦可以使用某个网站，就能以你的身份在你已登录的该网站上操作。Steward 无法让你的浏览器的所有请求都遵守地址规则，这台电脑上的其他程序也可以请求连接它。",
  attachConfirm: "使用我的浏览器",
  attachHow:
    "在你的浏览器（144 或更高版本）中打开 chrome://inspect/#remote-debugging 并允许远程调试，然后在它询问是否允许 Steward 连接时接受。",
};
