import { agent } from "./en/agent";
import { answer } from "./en/answer";
import { assistants } from "./en/assistants";
import { background } from "./en/background";
import { browser } from "./en/browser";
import { card } from "./en/card";
import { chain } from "./en/chain";
import { command } from "./en/command";
import { composer } from "./en/composer";
import { conversations } from "./en/conversations";
import { home } from "./en/home";
import { images } from "./en/images";
import { language } from "./en/language";
import { library } from "./en/library";
import { local } from "./en/local";
import { mcp } from "./en/mcp";
import { memory } from "./en/memory";
import { panel } from "./en/panel";
import { preview } from "./en/preview";
import { receipt } from "./en/receipt";
import { reminders } from "./en/reminders";
import { repeatPicker } from "./en/repeatPicker";
import { routines } from "./en/routines";
import { rules } from "./en/rules";
import { searchModels } from "./en/searchModels";
import { sent } from "./en/sent";
import { send } from "./en/send";
import { servers } from "./en/servers";
import { settings } from "./en/settings";
import { shared } from "./en/shared";
import { shell } from "./en/shell";
import { skills } from "./en/skills";
import { surface } from "./en/surface";
import { usage } from "./en/usage";
import { vault } from "./en/vault";
import { speech } from "./en/speech";
import { voice } from "./en/voice";
import { web } from "./en/web";
import { wiki } from "./en/wiki";

export const en = {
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
