export const background = {
  closeToTray: "Close to the tray",
  closeToTrayLead: "Closing the window leaves Steward running, so reminders and routines go on.",
  noTray:
    "This desktop shows no tray, so closing the window quits Steward. On GNOME, the AppIndicator extension adds one.",
  login: "Start at login",
  loginLead: "Steward starts in the tray, without its window.",
  loginLeadNoTray: "Steward starts with its window minimised.",
  disabled:
    "It is switched off in the system's list of start-up apps. Switching it on here changes that too.",
  other: "Another copy of Steward starts at login. Switching this on puts this copy in its place.",
  hotkey: "Hotkey",
  hotkeyLead: "Shows Steward from any program, ready for typing.",
  keys: "Keys",
  keysHint: "Click here, then press the new combination.",
  copy: "Copy the command",
  shortcutLead:
    "To show Steward from any program, ready for typing, give this command a shortcut in your desktop's keyboard settings.",
};
