/** What the clocks of a zone, or else of this PC, show at a moment: such as 2030-05-31 and 09:00. */
export function clocksAt(moment: Date, zone?: string): { date: string; time: string } {
  // Swedish writes dates and times as ISO 8601 does, and so as the inputs take them.
  const timeZone = zone === "" ? undefined : zone;
  const [date = "", time = ""] = moment.toLocaleString("sv-SE", { timeZone }).split(" ");
  return { date, time: time.slice(0, 5) };
}
