import { act, render, screen, waitFor } from "@testing-library/react";
import { expect, onTestFinished, test, vi } from "vitest";
import { confined, running, unconfinedOfOld } from "@/test/commands";
import { Cautions } from "./Cautions";
import { Rows } from "./Rows";

const rows = (...effects) =>
  render(<Rows effects={effects} skipped={new Set()} onSkip={() => {}} />).container;
const label = (...effects) =>
  render(<Cautions effects={effects} warnings={["Look."]} />).container.textContent;

test.each([
  ["bash", 'echo "a\u202E" # b\r\n\n\tls\n', "hljs-string"],
  ["powershell", 'Get-Item "a\u202E" # b\r\n\n\tls\n', "hljs-built_in"],
  ["python", 'print("a\u202E") # b\r\n\n\tls\n', "hljs-comment"],
])("%s is coloured, and still shows every character and line", async (language, text, colour) => {
  const container = rows(running(text, { language }));
  await waitFor(() => expect(container.querySelector(`.${colour}`)).not.toBeNull());
  const lines = [...container.querySelectorAll("[data-line]")].map((line) => line.textContent);
  expect(lines).toEqual([text.split("\r")[0].replace("\u202E", "⟨U+202E⟩") + "⟨U+000D⟩", "", "⟨U+0009⟩ls"]);
  expect(container.textContent).toContain("3 lines");
});

test("all that the host says of a command comes before its text", () => {
  const asked = running("npm install", { tier: "asked", network: true, follows: true });
  expect(rows({ ...asked, warnings: ["It installs programs."] }).textContent).toBe(
    "CommandConfinedNetwork allowedAlways asks first" +
      "Where the command before it ends · at most 2 minutesIt installs programs.npm install",
  );
  expect(rows(unconfinedOfOld).textContent).toBe("CommandNot confinedIn /work · at most 45 secondsls");
});

test("a card says that there is more of it for as long as its end is out of sight", () => {
  let report;
  vi.stubGlobal(
    "IntersectionObserver",
    class extends IntersectionObserver {
      constructor(callback) {
        super();
        report = (isIntersecting) => act(() => callback([{ isIntersecting }]));
      }
    },
  );
  onTestFinished(() => vi.unstubAllGlobals());
  rows(running(`ls${" ".repeat(9000)}; echo hidden`));
  report(false);
  expect(screen.queryByRole("button", { name: "More below" })).not.toBeNull();
  report(true);
  expect(screen.queryByRole("button", { name: "More below" })).toBeNull();
});

test("a card is called confined only if all holds for each of its commands", () => {
  expect(label({ kind: "create", path: "/a" })).toBe("Look.");
  expect(label(running("ls"))).toMatch(/^Confined .*cannot use the network\.Look\.$/);
  expect(label(running("ls"), running("curl", { network: true }))).toMatch(
    /lets it use the network\.Look\.$/,
  );
  expect(label(unconfinedOfOld)).toMatch(/^Not confined It can do all that you can/);
  for (const lacking of ["writes", "reads", "network", "processes"]) {
    const confinement = { ...confined, [lacking]: false, gaps: ["It leaks."], remedy: "Mend it." };
    const leaky = running("ls", { confinement });
    expect(label(running("ls"), leaky, leaky)).toBe("Not confined It leaks. Look.Mend it.");
  }
});
