import type { SearchChoice } from "@/bridge";

export const searchModels = {
  choice: "Find by meaning with",
  choices: {
    english: "English",
    multilingual: "Multilingual",
    custom: "Another model",
    endpoint: "A server",
    none: "Nothing",
  } satisfies Record<SearchChoice, string>,
  about: {
    english: "Small and quick, and it runs on this computer.",
    multilingual: "About 50 languages, Chinese among them. It runs on this computer, more slowly.",
    custom: "A model on Hugging Face or in a folder, which runs on this computer.",
    endpoint: "Any server with an /embeddings endpoint, such as Ollama or OpenAI.",
    none: "Only the words that you type are found. Nothing is downloaded.",
  } satisfies Record<SearchChoice, string>,
  size: (size: string) => `The models are a download of ${size}.`,
  encoder: "Embedding model",
  encoderHint: "Its name or address on Hugging Face, or a folder.",
  reranker: "Reranker",
  rerankerHint: "Optional: a cross-encoder that orders the best hits, on this computer. A name or a folder.",
  browseFor: (field: string) => `Browse for a folder: ${field}`,
  sent: "The full text of every document in your collections goes to this server. So do your memories, your wiki and each question that you search for.",
  works: (dimensions: number) => `The server answered, with vectors of ${dimensions} dimensions.`,
  again: "After a change your collections are embedded again. Search by words works meanwhile.",
  missing: "The models are downloaded when a collection first needs them.",
  get: "Download now",
  downloads: "Downloads",
  downloadsLead: (folder: string) => `Kept in ${folder}`,
  progress: (done: string, total: string) => `${done} of ${total}`,
  unfinished: (size: string) => `${size} so far`,
};
