export const repeatPicker = {
  label: "Repeat",
  kinds: {
    once: "Once",
    daily: "Every day",
    weekdays: "Weekdays",
    days: "Chosen days",
    monthly: "Monthly",
    custom: "Custom",
  },
  days: "Days",
  monthDay: "Day of the month",
  lastDay: "The last day",
  rule: "Rule",
  ruleHint: "An RRULE. Every other Friday is FREQ=WEEKLY;INTERVAL=2;BYDAY=FR.",
};
