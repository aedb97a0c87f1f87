import type { repeatPicker as english } from "@/i18n/en/repeatPicker";

export const repeatPicker: typeof english = {
  label: "重复",
  kinds: {
    once: "仅一次",
    daily: "每天",
    weekdays: "周一至周五",
    days: "每周选定的日子",
    monthly: "每月",
    custom: "自定义",
  },
  days: "星期",
  monthDay: "每月几号",
  lastDay: "最后一天",
  rule: "规则",
  ruleHint: "一条 RRULE。每隔一周的周五写作 FREQ=WEEKLY;INTERVAL=2;BYDAY=FR。",
};
