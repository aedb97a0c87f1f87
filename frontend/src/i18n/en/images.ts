export const images = {
  described: (model: string, name: string) => `${model} described ${name}`,
  description: (host: string) => `From ${host}, unchecked`,
  settings: "Image settings",
  none: "No vision model",
  choose: "Choose a vision model",
  change: "Change the vision model",
  forget: "Remove the vision model",
  save: "Save vision model",
  trial: { testing: "Showing the model an image…", works: "The model saw the image." },
  blind: (model: string) => `${model} cannot see images`,
  blindHint: "Steward usually finds this out. Switch it on if the server takes images and ignores them.",
};
