export const language = {
  label: "Language",
  system: "System",
};
