import type { searchModels as english } from "@/i18n/en/searchModels";

export const searchModels: typeof english = {
  choice: "按含义查找所用的模型",
  choices: {
    english: "英语",
    multilingual: "多语言",
    custom: "其他模型",
    endpoint: "服务器",
    none: "不使用",
  },
  about: {
    english: "小巧快速，在这台电脑上运行。",
    multilingual: "支持约 50 种语言，包括中文。在这台电脑上运行，速度较慢。",
    custom: "Hugging Face 上或文件夹中的模型，在这台电脑上运行。",
    endpoint: "任何提供 /embeddings 端点的服务器，例如 Ollama 或 OpenAI。",
    none: "只查找你输入的词，不下载任何内容。",
  },
  size: (size) => `这些模型需要下载 ${size}。`,
  encoder: "嵌入模型",
  encoderHint: "它在 Hugging Face 上的名称或地址，或一个文件夹。",
  reranker: "重排模型",
  rerankerHint: "可选：在这台电脑上为最佳结果排序的交叉编码器。填写名称或文件夹。",
  browseFor: (field) => `浏览文件夹：${field}`,
  sent: "集合中每份文档的全文都会发送到此服务器，你的记忆、维基和每次搜索的问题也一样。",
  works: (dimensions) => `服务器已响应，向量为 ${dimensions} 维。`,
  again: "更改后，集合会重新嵌入。其间仍可按词搜索。",
  missing: "集合首次需要这些模型时才会下载。",
  get: "立即下载",
  downloads: "下载内容",
  downloadsLead: (folder) => `保存在 ${folder}`,
  progress: (done, total) => `${done}，共 ${total}`,
  unfinished: (size) => `已下载 ${size}`,
};
