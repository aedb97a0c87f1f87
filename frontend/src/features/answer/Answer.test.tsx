import { cleanup, render, screen, waitFor } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { usePanel } from "@/state/panel";
import { fakeHost } from "@/test/host";
import { Answer } from "./Answer";
import { settledStart } from "./pieces";

const citation = { path: "/a/report.pdf", page: 2, quote: "Revenue rose.", spot: { task: "task-1" } };

function show(text, { citations = [], complete = true } = {}) {
  render(<Answer text={text} citations={citations} complete={complete} />);
  return screen.getByTestId("answer");
}

test.each([
  '<img src="x" onerror="alert(1)">',
  "<script>alert(1)</script>",
  '<iframe src="https://a.invalid"></iframe>',
  "<form><button>Approve</button></form>",
  "<style>body{display:none}</style>",
  "<cite>1</cite>",
])("%s stays text", (html) => {
  const answer = show(html, { citations: [citation] });
  expect(answer.textContent).toBe(html);
  expect(answer.querySelector(":not(p)")).toBeNull();
});

test("emphasis holds beside Chinese punctuation", () => {
  expect(show("**注意：**放在**“报告”**里").innerHTML).toBe(
    "<p><strong>注意：</strong>放在<strong>“报告”</strong>里</p>",
  );
});

test.each([
  "javascript:alert(1)",
  "file:///etc/hosts",
  "data:text/html,x",
  "//a.invalid",
  "/wails/reload",
  "mailto:a@a.invalid",
  "https://bank.example@a.invalid",
])("%s is no link", (address) => {
  expect(show(`[here](${address})`).innerHTML).toBe("<p>here</p>");
});

test("an image is named and not loaded", () => {
  const answer = show("![a chart](https://a.invalid/x.png?secret)");
  expect(answer.textContent).toBe("Image not loaded: a chart");
  expect(answer.innerHTML).not.toContain("a.invalid");
});

test("a link opens only after its real address was shown", async () => {
  const { host } = fakeHost();
  expect(show("[example.com](https://exаmple.com/a)").querySelector("[href]")).toBeNull();
  await userEvent.click(screen.getByRole("link"));
  expect(screen.getByRole("dialog").textContent).toContain("https://xn--exmple-4nf.com/a");
  await userEvent.keyboard("{Enter}");
  expect(host.OpenLink).not.toHaveBeenCalled();
  await userEvent.click(screen.getByRole("button", { name: "Open in browser" }));
  expect(host.OpenLink).toHaveBeenCalledExactlyOnceWith("https://xn--exmple-4nf.com/a");
});

test("only a checked citation becomes a chip, and it opens its page", async () => {
  const answer = show("Up [1], down [2], `list[1]`.", { citations: [citation] });
  expect(answer.textContent).toBe("Up 1, down [2], list[1].");
  const chips = answer.querySelectorAll("button");
  expect(chips).toHaveLength(1);
  await userEvent.click(chips[0]);
  expect(usePanel.getState()).toMatchObject({ open: true, exhibit: { spot: citation.spot } });
});

test("the boxes of a checklist say how they stand", () => {
  show("- [x] Pack\n- [ ] Go");
  expect(screen.getAllByRole("img").map((box) => box.getAttribute("aria-label"))).toEqual([
    "Done",
    "Not done",
  ]);
});

test("money and tildes are not markup", () => {
  expect(show("From $5 to $6, in ~/a or ~/b.").innerHTML).toBe("<p>From $5 to $6, in ~/a or ~/b.</p>");
});

test("text that is still arriving shows no half-open markup", () => {
  expect(show("It is **very go", { complete: false }).innerHTML).toBe(
    "<p>It is <strong>very go</strong></p>",
  );
});

test("code is highlighted and formulas are typeset, without links", async () => {
  const answer = show("```go\nreturn 1\n```\n\n$$\\href{https://a.invalid}{x}^2$$");
  const loaded = { timeout: 20_000 };
  await waitFor(() => expect(answer.querySelector(".hljs-keyword")?.textContent).toBe("return"), loaded);
  await waitFor(() => expect(answer.querySelector(".katex")).not.toBeNull(), loaded);
  expect(answer.querySelector(".katex-display")).not.toBeNull();
  expect(answer.querySelector("[href]")).toBeNull();
});

test("code shows what hides in it", () => {
  expect(show("```sh\nls\u202E -l\n```").querySelector("pre").textContent).toBe("ls⟨U+202E⟩ -l");
});

test.each([
  "One.\n\n1. a\n\n1. b\n\n   more\n\nTwo.\nThree.\n\n# End\n",
  "- ```js\n  a\n  ```\n\nText.\n\n```\nb\n\n# c\nd\n```\n\n    e\n\n    f\n\n> g\n\nh\n",
  "Intro.\n\n| a |\n|---|\n| 1 |\n\n<!--\n\n*b*\n-->\n\nTitle\n===\n\nEnd.\n",
  "See [it] and[^1].\n\nMore.\n\nMore.\n\n[it]: https://a.invalid\n\n[^1]: Note.\n",
])("%j looks the same whether it came at once or bit by bit", (text) => {
  const markup = (answer) => answer.innerHTML.replace(/>\n+|\n+</g, (gap) => gap.trim());
  const whole = markup(show(text));
  cleanup();
  const { rerender } = render(<Answer text="" citations={[]} complete={false} />);
  for (let end = 1; end <= text.length; end += 2)
    rerender(<Answer text={text.slice(0, end)} citations={[]} complete={false} />);
  rerender(<Answer text={text} citations={[]} complete />);
  expect(markup(screen.getByTestId("answer"))).toBe(whole);
});

test("only the last block of an answer is still open", () => {
  expect(settledStart("One.\n\n- a\n\n- b\n\n2")).toBe("One.\n\n");
});
