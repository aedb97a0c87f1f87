import { act, fireEvent, render, screen, waitFor } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { useDialog } from "@/state/dialog";
import { setDraft, useStore } from "@/state/store";
import { fixtures } from "@/test/fixtures";
import { fakeHost, refusing } from "@/test/host";
import { useReply } from "./commands";
import { Composer } from "./Composer";
import { FollowUps } from "./FollowUps";

function show(methods, state = {}) {
  useReply.setState({ reply: undefined });
  const fake = fakeHost(methods);
  useStore.setState(state);
  render(<Composer />);
  return { ...fake, box: screen.getByRole("textbox") };
}

const giving = (result) => (stance) => ({ command: "any", stance, ...result });
const preferring = (preferences) => ({
  ...fixtures.Setup[0],
  preferences: { ...fixtures.Setup[0].preferences, ...preferences },
});
const findReply = () => screen.findByRole("region", { name: "Result of the command" });
const lines = (host) => host.RunSlash.mock.calls.map(([, line]) => line);

const known = [
  { label: "/mode", line: "/mode", ready: true },
  { label: "/rename", line: "/rename " },
  { label: "auto", line: "/mode auto", ready: true },
];
const CompleteSlash = (_, typed) =>
  known.filter(({ line, label }) => line.startsWith(typed) && typed.includes(" ") !== label.startsWith("/"));

test("Tab completes a name, and Enter runs an argument, whose setting the controls follow", async () => {
  const { host, box } = show({
    CompleteSlash,
    RunSlash: giving({ text: "The mode is auto.", changed: true }),
    Setup: () => preferring({ mode: "auto" }),
  });
  await userEvent.keyboard("/mo");
  await screen.findByRole("option", { name: "/mode" });
  await userEvent.keyboard("{Tab}");
  expect(box.value).toBe("/mode ");
  await screen.findByRole("option", { name: "auto" });
  expect(host.RunSlash).not.toHaveBeenCalled();
  await userEvent.keyboard("{Enter}");
  expect((await findReply()).textContent).toContain("The mode is auto.");
  expect(lines(host)).toEqual(["/mode auto"]);
  expect(screen.getByRole("button", { name: "Mode: Auto" })).toBeTruthy();
  await userEvent.keyboard("{Escape}");
  expect(screen.queryByRole("region")).toBeNull();
  expect(host.Submit).not.toHaveBeenCalled();
});

test.each([
  ["/mo", ["/mode"], ""],
  ["/ren", [], "/rename "],
])("Enter after %s waits for the list, and sends nothing to the model", async (typed, run, left) => {
  const { promise, resolve } = deferred();
  const { host, box } = show({
    CompleteSlash: (stance, line) => promise.then(() => CompleteSlash(stance, line)),
    RunSlash: giving({}),
  });
  await userEvent.keyboard(`${typed}{Enter}`);
  await act(async () => resolve());
  await waitFor(() => expect([lines(host), box.value]).toEqual([run, left]));
  expect(host.Submit).not.toHaveBeenCalled();
});

test("an Enter that is held does not run the line that it has completed", async () => {
  const { host, box } = show({
    CompleteSlash: (_, typed) => [{ label: "Tea", line: "/memory forget Tea", ready: typed.endsWith("Tea") }],
    RunSlash: giving({}),
  });
  await userEvent.keyboard("/memory forget {Enter}");
  await waitFor(() => expect(box.value).toBe("/memory forget Tea"));
  await screen.findByRole("option", { name: "Tea" });
  fireEvent.keyDown(box, { key: "Enter", repeat: true });
  await act(async () => {});
  expect(lines(host)).toEqual([]);
  await userEvent.keyboard("{Enter}");
  await waitFor(() => expect(lines(host)).toEqual(["/memory forget Tea"]));
});

function deferred() {
  const settle = {};
  const promise = new Promise((resolve, reject) => Object.assign(settle, { resolve, reject }));
  return { promise, ...settle };
}

test("a refused command comes back with the cause, and never reaches the model", async () => {
  const { host, box } = show({ RunSlash: refusing("There is nothing for /undo to do.") });
  await userEvent.keyboard("/UNDO{Enter}");
  await waitFor(() => expect(box.value).toBe("/UNDO"));
  expect(useStore.getState().notice).toBe("There is nothing for /undo to do.");
  expect(host.Submit).not.toHaveBeenCalled();
});

test("a choice in a result, and text that is put into the composer, run nothing", async () => {
  const rows = [{ label: "<b>auto</b>", line: "/mode auto", current: true }];
  const { host, box } = show({ RunSlash: giving({ text: "The mode is auto.", rows }) });
  await userEvent.keyboard("/mode{Enter}");
  await userEvent.click(await screen.findByRole("button", { name: /In force.*<b>auto<\/b>/ }));
  expect(box.value).toBe("/mode auto");
  await act(async () => setDraft("/memory off", undefined));
  expect(lines(host)).toEqual(["/mode"]);
});

test("a slow command says so, and Escape stops it without a complaint", async () => {
  const { promise, reject } = deferred();
  const { host, box } = show({ RunSlash: () => promise, CancelSlash: () => reject("stopped") });
  await userEvent.keyboard("/compact{Enter}");
  expect((await findReply()).textContent).toContain("Working on it");
  await userEvent.keyboard("{Escape}");
  expect(host.CancelSlash).toHaveBeenCalledOnce();
  expect([screen.queryByRole("region"), useStore.getState().notice, box.value]).toEqual([
    null,
    undefined,
    "",
  ]);
});

test("a result stays with its conversation", async () => {
  show({ RunSlash: giving({ text: "It is 3% full." }) }, { current: "one" });
  await userEvent.keyboard("/tokens{Enter}");
  await findReply();
  act(() => useStore.setState({ current: "two" }));
  expect(screen.queryByRole("region")).toBeNull();
});

test("a topic starts a conversation that brainstorms, and that says so until it is ended", async () => {
  const { conversation } = fixtures.Started[0];
  const { host } = show({
    RunSlash: giving({ stance: { brainstorm: true, strategy: "plan" }, request: "names" }),
    Conversations: () => [{ id: conversation, brainstorm: true }],
  });
  await userEvent.keyboard("/brainstorm names{Enter}");
  await waitFor(() => expect(useStore.getState().conversations).toHaveLength(1));
  expect(host.Submit).toHaveBeenCalledExactlyOnceWith({ text: "names", brainstorm: true, strategy: "plan" });
  expect(useStore.getState().brainstorm).toBeUndefined();
  expect(screen.getByRole("button", { name: "Plan first", pressed: true })).toBeTruthy();
  await userEvent.click(screen.getByRole("button", { name: "Stop brainstorming" }));
  expect(host.Amend).toHaveBeenCalledExactlyOnceWith(conversation, { brainstorm: false });
});

test("pages, and the question about standing changes, are the window's own", async () => {
  const departure = { task: "a", revised: true, line: "/retry keep" };
  const results = { "/vault": { command: "vault", delegated: true }, "/retry": { text: "Stop.", departure } };
  const { host } = show({ RunSlash: (stance, line) => giving(results[line])(stance) }, { current: "one" });
  await userEvent.keyboard("/vault{Enter}/retry{Enter}");
  await waitFor(() => expect(useDialog.getState().dialog?.kind).toBe("departure"));
  expect(useStore.getState().page).toBe("vault");
  await act(useDialog.getState().dialog.departure.take);
  expect(lines(host)).toEqual(["/vault", "/retry", "/retry keep"]);
  expect(screen.queryByRole("region")).toBeNull();
});

test("no follow-up is a command, and they can be switched off", () => {
  fakeHost();
  render(<FollowUps finished={{ state: "completed", follow_ups: ["/mode auto", "Go on"] }} />);
  expect(screen.getAllByRole("button").map(({ textContent }) => textContent)).toEqual(["Go on"]);
  act(() => useStore.setState({ setup: preferring({ hide_follow_ups: true }) }));
  expect(screen.queryByRole("button")).toBeNull();
});
