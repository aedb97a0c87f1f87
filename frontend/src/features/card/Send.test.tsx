import { render, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { Changes } from "@/ui/Changes";
import { Grants } from "./Grants";
import { Rows } from "./Rows";

const rows = (...sends) =>
  render(
    <Rows effects={sends.map((send) => ({ kind: "send", send }))} skipped={new Set()} onSkip={() => {}} />,
  ).container;

test("a host that only looks like another is spelled in ASCII", () => {
  const url = "https://%D0%B0pple.com/?d=1";
  const container = rows({ url });
  expect(container.querySelector("strong")?.textContent).toBe("xn--pple-43d.com");
  expect(container.textContent).toContain(url);
});

test("a payload is shown whole, with nothing in it hidden", () => {
  const long = "x".repeat(90_000);
  rows({ url: "", channel: "mcp", to: "notes", action: "add", payload: `a\u200B\r\n${long}end` });
  const lines = [...screen.getByRole("group", { name: "What is sent" }).children];
  expect(lines.map((line) => line.textContent)).toEqual(["a⟨U+200B⟩⟨U+000D⟩", `${long}end`]);
});

test("each tick is named by what its row sends", () => {
  const search = { url: "https://search.test/", channel: "search" };
  rows({ ...search, payload: "tea" }, { ...search, payload: "coffee" });
  expect(screen.getByRole("checkbox", { name: "Include coffee · search.test" })).toBeTruthy();
});

test("a receipt says what was done where", () => {
  const send = { url: "https://shop.test/cart", channel: "browser", action: "submit", target: 'form "Pay"' };
  const { container } = render(<Changes changes={[{ kind: "send", send }]} />);
  expect(container.textContent).toBe('Browsersubmit form "Pay" · shop.test');
});

test("a grant says how to approve without it only where a row can be unticked", () => {
  const terms = (tickable) => render(<Grants grants={["More."]} tickable={tickable} />).container.textContent;
  expect(terms(false)).toBe("More.");
  expect(terms(true)).toContain("If you untick");
});
