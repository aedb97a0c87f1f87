import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { fakeHost, refusing } from "@/test/host";
import { Knowledge } from "./Knowledge";

const papers = {
  name: "Papers",
  sources: [{ kind: "folder", address: "/home/user/Papers" }],
  extras: {},
  files: 40,
  waiting: 0,
  unreadable: 0,
  passages: 200,
  embedded: 200,
  activity: "idle",
  progress: { done: 0, total: 0 },
};

const button = (name) => screen.findByRole("button", { name });

function show(collection, methods = {}) {
  const { host } = fakeHost({ Collections: () => [{ ...papers, ...collection }], ...methods });
  render(<Knowledge />);
  return host;
}

test.each([
  [{}, "Up to date"],
  [{ embedded: 0 }, "By words only"],
  [{ paused: true, waiting: 3 }, "Paused"],
  [{ activity: "downloading", progress: { done: 5e6, total: 9e7 } }, "5 MB of 90 MB"],
  [{ activity: "embedding", progress: { done: 50, total: 200 } }, "50 of 200"],
])("a collection with %j says %s", async (collection, words) => {
  show(collection);
  expect((await screen.findByRole("listitem", { name: "Papers" })).textContent).toContain(words);
});

test("a collection that has not been looked through is not called up to date", async () => {
  show({ files: 0, passages: 0, embedded: 0 });
  expect((await screen.findByRole("listitem", { name: "Papers" })).textContent).not.toContain("Up to date");
});

test("a stage is switched on only beside its cost", async () => {
  const estimate = { calls: 12, tokens: 30000, cost: 0.25 };
  const quote = {
    model: "large",
    host: "api.example",
    rewriting: estimate,
    summaries: estimate,
    graph: estimate,
  };
  const host = show({}, { QuoteExtras: () => quote });
  await userEvent.click(await button("Deeper search"));
  await screen.findByText("The collection's text goes to large at api.example.");
  const summaries = screen.getByRole("checkbox", {
    name: "Summaries",
    description: /12 calls, 30,000 tokens, \$0\.25/,
  });
  await userEvent.click(summaries);
  await userEvent.click(await button("Save"));
  expect(host.SetExtras).toHaveBeenCalledWith("Papers", expect.objectContaining({ summaries: true }));
});

test("without a cost, a stage can only be switched off", async () => {
  show({ extras: { graph: true } }, { QuoteExtras: refusing("Choose a model first.") });
  await userEvent.click(await button(/Deeper search/));
  expect((await screen.findByRole("alert")).textContent).toContain("Choose a model first.");
  expect(screen.getByRole("checkbox", { name: "Summaries" }).disabled).toBe(true);
  expect(screen.getByRole("checkbox", { name: "Connections" }).disabled).toBe(false);
});

test("paths are taken as Explorer copies them, and a refusal loses nothing", async () => {
  const host = show({}, { AddToCollection: refusing("There is no such file.") });
  const typed = '"C:\\a b.pdf"\n\n C:\\c.pdf ';
  await userEvent.click(await button("Add more"));
  await userEvent.click(screen.getByRole("radio", { name: "Files" }));
  await userEvent.click(screen.getByLabelText("Files' paths"));
  await userEvent.paste(typed);
  await userEvent.click(await button("Add to the library"));
  expect(host.AddToCollection).toHaveBeenCalledWith("Papers", [
    { kind: "file", address: "C:\\a b.pdf" },
    { kind: "file", address: "C:\\c.pdf" },
  ]);
  expect((await screen.findByRole("alert")).textContent).toContain("There is no such file.");
  expect(screen.getByLabelText("Files' paths").value).toBe(typed);
});

test("removing a pasted text says that it is lost", async () => {
  const host = show({ sources: [{ kind: "text", address: "text:1", title: "Gate code" }] });
  await userEvent.click(await button("Remove Gate code from the collection"));
  expect(screen.getByRole("dialog").textContent).toContain("deleted for good");
  expect(host.RemoveFromCollection).not.toHaveBeenCalled();
  await userEvent.click(await button("Remove"));
  expect(host.RemoveFromCollection).toHaveBeenCalledWith("Papers", "text:1");
});
