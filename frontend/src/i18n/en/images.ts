export const images = {
  described: (model: string, name: string) => `${model} described ${name}`,
  description: (host: string) => `From ${host}, unchecked`,
  settings: "Image settings",
  lead:
    "Images go to your model if it sees. If it does not, a vision model describes them first. " +
    "That model’s server gets the images and your request.",
  choose: "Choose a vision model",
  change: "Change the vision model",
  forget: "Remove the vision model",
  save: "Save vision model",
  trial: { testing: "Showing the model an image…", works: "The model saw the image." },
  blind: (model: string) => `${model} cannot see images`,
  blindHint: "Steward usually finds this out. Tick it if the server takes images and ignores them.",
};
