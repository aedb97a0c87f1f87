import type { language as english } from "@/i18n/en/language";

export const language: typeof english = {
  label: "语言",
  system: "跟随系统",
};
