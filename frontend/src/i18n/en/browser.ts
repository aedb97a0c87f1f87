export const browser = {
  title: "Steward's browser",
  lead: "It has a profile of its own. Open it and log in to a site once, and tasks find you logged in.",
  open: "Open Steward's browser",
  headless: "The browser gets no window, since there is no display or STEWARD_BROWSER_HEADLESS is set.",
  profile: "Logins, history and site data",
  profileDetail: "They stay on this computer, and are in no backup.",
  clear: "Clear…",
  clearTitle: "Clear the browser's profile?",
  clearWarning:
    "Steward's browser closes and forgets its logins, history, bookmarks and site data. This cannot be undone. Your own browser is not touched.",
  clearConfirm: "Clear for good",
  program: "Another browser's program",
  programHint: "The full path of Edge, Chrome or Chromium. Leave it empty for the first that is installed.",
  fromEnvironment: "STEWARD_BROWSER is set, and overrides this.",
  use: "Use",
  attach: "Work in my own browser instead",
  attachLead: "Tasks then use the browser that you have open, with your logins.",
  attachWarning:
    "A task can then act as you on every site that you are logged in to, once it may use that site. Steward cannot hold all of your browser's requests to its address rules, and other programs on this computer can ask to connect to it too.",
  attachConfirm: "Use my browser",
  attachHow:
    "In your browser (version 144 or later), allow remote debugging at chrome://inspect/#remote-debugging, and accept when it asks whether to let Steward connect.",
};
