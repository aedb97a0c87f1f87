import type { en } from "./en";
import { agent } from "./zh/agent";
import { answer } from "./zh/answer";
import { assistants } from "./zh/assistants";
import { background } from "./zh/background";
import { browser } from "./zh/browser";
import { card } from "./zh/card";
import { chain } from "./zh/chain";
import { command } from "./zh/command";
import { composer } from "./zh/composer";
import { conversations } from "./zh/conversations";
import { home } from "./zh/home";
import { images } from "./zh/images";
import { language } from "./zh/language";
import { library } from "./zh/library";
import { local } from "./zh/local";
import { mcp } from "./zh/mcp";
import { memory } from "./zh/memory";
import { panel } from "./zh/panel";
import { preview } from "./zh/preview";
import { receipt } from "./zh/receipt";
import { reminders } from "./zh/reminders";
import { repeatPicker } from "./zh/repeatPicker";
import { routines } from "./zh/routines";
import { rules } from "./zh/rules";
import { searchModels } from "./zh/searchModels";
import { sent } from "./zh/sent";
import { send } from "./zh/send";
import { servers } from "./zh/servers";
import { settings } from "./zh/settings";
import { shared } from "./zh/shared";
import { shell } from "./zh/shell";
import { skills } from "./zh/skills";
import { surface } from "./zh/surface";
import { usage } from "./zh/usage";
import { vault } from "./zh/vault";
import { speech } from "./zh/speech";
import { voice } from "./zh/voice";
import { web } from "./zh/web";
import { wiki } from "./zh/wiki";

export const zh: typeof en = {
  ...agent,
  ...answer,
  ...assistants,
  background,
  browser,
  ...card,
  ...chain,
  command,
  ...composer,
  ...conversations,
  ...home,
  images,
  language,
  ...library,
  ...local,
  mcp,
  memory,
  ...panel,
  preview,
  ...receipt,
  reminders,
  repeatPicker,
  routines,
  rules,
  searchModels,
  sent,
  send,
  ...servers,
  ...settings,
  shared,
  ...shell,
  skills,
  surface,
  usage,
  ...vault,
  speech,
  voice,
  web,
  wiki,
};
