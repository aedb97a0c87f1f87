/** Providers with an OpenAI-compatible API. Nothing is sent to one before the user asks. */
export const providers = [
  { name: "OpenAI", address: "https://api.openai.com/v1" },
  { name: "Anthropic", address: "https://api.anthropic.com/v1" },
  { name: "Gemini", address: "https://generativelanguage.googleapis.com/v1beta/openai" },
  { name: "DeepSeek", address: "https://api.deepseek.com/v1" },
  { name: "OpenRouter", address: "https://openrouter.ai/api/v1" },
];
