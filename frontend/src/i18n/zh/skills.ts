import type { skills as english } from "@/i18n/en/skills";

export const skills: typeof english = {
  lead: "技能是某一类工作的操作步骤。它本身不授予任何权限：每项更改仍会显示在卡片上。",
  awaits: "工作区中有写给助手的指示。在你信任它之前，这些指示不会被使用。",
  review: "查看",
  workspace: "来自工作区",
  own: "你自己的",
  builtIn: "内置",
  trust: (folder) => `信任 ${folder}`,
  trustHint: "之后 Steward 会遵循其中的 AGENTS.md 和技能，即使它们发生变化。请先阅读。",
  instructions: "适用于此工作区中每个任务的指示。",
  howToAdd: (folder) => `要添加技能，请把含有 SKILL.md 的文件夹放入 ${folder}。`,
  read: (name) => `阅读 ${name}`,
  use: "使用",
  useNamed: (name) => `使用 ${name}`,
  request: (name) => `使用技能 ${name} 处理 `,
  known: new Map([
    ["tidy-folder", { name: "整理文件夹", description: "把零散文件归入几个文件夹，并找出重复文件。" }],
    ["receipts-to-sheet", { name: "收据转表格", description: "把收据和发票汇总成带合计的支出表。" }],
    ["review-contract", { name: "解读合同", description: "说明租约、保单或订阅的费用和期限。" }],
    ["meeting-notes", { name: "整理会议纪要", description: "记下决定和待办事项，并起草跟进邮件。" }],
    ["sort-photos", { name: "整理照片", description: "按拍摄日期归类或重命名照片和视频。" }],
    ["spending-report", { name: "支出报告", description: "按月份和类别统计银行账单，并找出订阅。" }],
  ]),
};
