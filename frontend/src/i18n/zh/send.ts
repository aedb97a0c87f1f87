import type { send as english } from "@/i18n/en/send";

export const send: typeof english = {
  kinds: {
    fetch: "获取",
    request: "发送",
    search: "搜索",
    browser: "浏览器",
    mcp: "MCP 调用",
    clipboard: "剪贴板",
  },
  done: {
    fetch: "已获取",
    request: "已发送",
    search: "已搜索",
    browser: "浏览器",
    mcp: "已调用",
    clipboard: "剪贴板",
  },
  actions: {
    open: "打开",
    read: "读取页面",
    scroll: "滚动",
    capture: "截图",
    "capture all": "截取整个页面",
    restyle: "更改页面样式",
    "record requests": "记录网络请求",
    "read requests": "读取记录的网络请求",
    evaluate: "对表达式求值",
    emulate: "模拟设备",
  },
  pasting: "让模型查看你复制的内容",
  copying: "复制这段文字",
  typed: "这个地址是你输入的",
  payload: "发送的内容",
  grants: "批准后还会允许什么",
  unticking: "如果取消勾选其中一项发送，就只批准其余各项。",
};
