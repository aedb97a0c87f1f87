import type { home as english } from "@/i18n/en/home";

export const home: typeof english = {
  welcome: {
    title: "欢迎使用 Steward",
    lead: "一句话，帮你打理文件、文档和提醒。一切由你做主。",
    promises: {
      preview: ["预览", "每项更改都先给你过目，批准一次即可。"],
      receipt: ["回执", "无论模型怎么说，Steward 都会到磁盘上核验结果。"],
      undo: ["撤销", "点一下，一切恢复原样。"],
    },
    start: "开始设置",
    step: (n, of) => `第 ${n} 步，共 ${of} 步`,
    modelTitle: "选择模型",
    modelLead: "使用在这台电脑上运行的模型，或用你自己的密钥连接服务商。",
    foldersTitle: "选择文件夹",
    foldersLead: "Steward 可以读取这些文件夹。查看其他位置之前，它会先问你。",
    next: "继续",
    skip: "暂时跳过",
    finish: "开始使用 Steward",
  },
  sample: {
    run: "试试示例任务",
    hint: "示例任务是在示例文件上的一次回放，无需模型。",
    badge: "回放",
    label: "模型由脚本代替，卡片、核验和撤销都是真实的。",
  },
  home: {
    title: "有什么可以帮你分担？",
    noModel: "先选择一个模型，Steward 才能接受请求。",
    chooseModel: "选择模型",
    ideas: {
      summarise: {
        label: "总结并归档 PDF",
        request: "总结“下载”里最新的 PDF，把它归档到“报告”文件夹，并在下午五点提醒我发出去。",
      },
      expenses: {
        label: "制作报销表",
        request: "把“下载”里的收据整理成一张报销表，列出每笔的日期、商家和金额，并算出合计。",
      },
      compare: { label: "比较两份合同", request: "这两个版本的合同有哪些改动？" },
      reconcile: { label: "核对银行流水", request: "核对这几份银行流水，列出只在其中一份里出现的款项：" },
      merge: { label: "合并 PDF", request: "按这个顺序把这些 PDF 合并成一个：" },
      photos: { label: "按日期重命名照片", request: "按拍摄日期重命名“下载”里的照片。" },
      tidy: { label: "整理“下载”文件夹", request: "按文件类型把“下载”里的文件整理到不同的文件夹。" },
      remind: { label: "设置提醒", request: "明天上午九点提醒我" },
    },
  },
};
