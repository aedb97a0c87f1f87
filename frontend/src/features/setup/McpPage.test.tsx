import { act, render, screen, waitFor } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { fakeHost, refusing } from "@/test/host";
import { McpPage } from "./McpPage";

const launch = { transport: "stdio", command: "npx -y notes", variables: [{ name: "TOKEN", value: "••••" }] };
const tool = { name: "find", alias: "mcp_notes_find", title: "Find", description: "Finds <b>notes</b>." };
const notes = { name: "notes", launch, state: "idle", tools: [tool] };
const button = (name) => screen.findByRole("button", { name });
const press = async (name) => userEvent.click(await button(name));

function open(servers, methods) {
  const { host, wails } = fakeHost({ MCPServers: () => [...servers], ...methods });
  let changed;
  wails.EventsOn = (_, listener) => void (changed = listener);
  render(<McpPage />);
  return { host, changed: () => act(changed) };
}

test("only what was previewed can be added, with its inputs, and it is started", async () => {
  const { host } = open([], {
    PreviewMCP: ({ text }) =>
      text === "good"
        ? {
            servers: [
              { name: "notes", launch, warnings: ["It runs unconfined."] },
              { name: "old", launch, off: true },
            ],
            inputs: [{ id: "token", description: "Token", secret: true }],
          }
        : refusing("This is not JSON.")(),
    RestartMCP: refusing("It ended."),
  });
  await press("Add servers");
  await userEvent.keyboard("go");
  await screen.findByText("This is not JSON.");
  const add = await button("Add and start");
  expect(add.disabled).toBe(true);
  await userEvent.keyboard("od");
  await screen.findByText("It runs unconfined.");
  expect(screen.getAllByText("npx -y notes")).toHaveLength(2);
  await userEvent.type(screen.getByLabelText("Token"), "s3");
  await waitFor(() => expect(add.disabled).toBe(false));
  expect(host.PreviewMCP).toHaveBeenLastCalledWith({ text: "good", inputs: { token: "s3" } });
  await userEvent.click(add);
  await button("Add servers");
  expect(host.AddMCP).toHaveBeenCalledWith({ text: "good", inputs: { token: "s3" } });
  expect(host.RestartMCP.mock.calls).toEqual([["notes"]]);
});

test("the state and the log follow the host", async () => {
  const servers = [notes];
  const lines = [];
  const { changed } = open(servers, { MCPLog: () => [...lines] });
  await press("Log");
  await screen.findByText("Nothing has been logged.");
  servers[0] = { ...notes, state: "failed", problem: "It ended with exit status 1." };
  lines.push({ at: "2026-03-01T10:00:00Z", from: "stderr", text: "no token" });
  changed();
  expect((await screen.findByRole("log")).textContent).toContain("stderr no token");
  expect((await screen.findByRole("alert")).textContent).toBe("It ended with exit status 1.");
  expect(screen.getByRole("status").textContent).toBe("Failed");
});

test("a grant is listed and revoked, and a server is removed only after a question", async () => {
  const { host } = open([{ ...notes, tools: [{ ...tool, granted: "2026-03-01T10:00:00Z" }] }]);
  await press("Revoke find of notes");
  expect(host.RevokeMCPGrant).toHaveBeenCalledWith("notes", "find");
  await press("Remove notes");
  expect(host.RemoveMCP).not.toHaveBeenCalled();
  await press("Remove");
  expect(host.RemoveMCP).toHaveBeenCalledWith("notes");
});

test("signing in is the user's own act, and can be cancelled", async () => {
  const servers = [{ ...notes, state: "needs_sign_in" }];
  const { host, changed } = open(servers);
  await press("Sign in");
  expect(host.SignInMCP).toHaveBeenCalledWith("notes");
  servers[0] = { ...notes, state: "signing_in" };
  changed();
  await press("Cancel");
  expect(host.SignOutMCP).toHaveBeenCalledWith("notes");
});
