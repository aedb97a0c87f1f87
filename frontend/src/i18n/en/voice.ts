export const voice = {
  dictation: "Dictation",
  dictationLead: "Hold the microphone button and speak. The text goes into the composer, for you to check.",
  address: "Address",
  model: "Model",
  test: "Test",
  save: "Save",
};
