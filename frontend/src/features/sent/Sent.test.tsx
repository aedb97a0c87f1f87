import { render, screen, within } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { createRef } from "react";
import { expect, test } from "vitest";
import { fakeHost } from "@/test/host";
import { Sent } from "./Sent";

const posted = {
  summary: "Posted to a.example",
  address: "https://a.example/in",
  payload: "<b>7\u202e1</b>",
};
const task = {
  task: "t1",
  conversation: "c1",
  request: "Send the count",
  at: "2026-03-01T10:00:00Z",
  recipients: [
    { name: "models.example", summary: "The model got the conversation.", read: ["/work/count.txt"] },
    { name: "a.example", summary: "It was sent 1 request.", items: [{ ...posted, failed: true }] },
  ],
};

function open(answer) {
  const { host } = fakeHost({ Sent: answer });
  render(<Sent titleRef={createRef()} />);
  return host;
}

test("with nothing sent, the page still says what the library sends", async () => {
  open(() => ({ tasks: [], more: false, ongoing: ["The text goes to nas."] }));
  await screen.findByText("Nothing has been sent yet");
  expect(screen.queryByText("The text goes to nas.")).not.toBeNull();
});

test("a recipient unfolds to the exact payload, with nothing hidden", async () => {
  open(() => ({ tasks: [task], more: false }));
  const site = await screen.findByRole("region", { name: "a.example" });
  await userEvent.click(within(site).getByRole("button"));
  expect(site.querySelector("pre").textContent).toMatch(/^https:\/\/a\.example\/in\n<b>7.*202E.*1<\/b>$/i);
  expect(site.textContent).toContain("may have arrived");
  await userEvent.click(screen.getByRole("button", { name: "The model got the conversation." }));
  expect(screen.queryByText("/work/count.txt")).not.toBeNull();
});

test("a search starts at the first page, and can be emptied after it found nothing", async () => {
  const host = open(({ to }) => ({ tasks: to ? [] : [task], more: !to }));
  await userEvent.click(await screen.findByRole("button", { name: "Older" }));
  await userEvent.type(screen.getByRole("textbox"), "zz");
  await screen.findByText("Nothing was sent to a recipient of that name.");
  expect(host.Sent).toHaveBeenLastCalledWith({ to: "zz", offset: 0, limit: 20 });
  await userEvent.keyboard("{Escape}");
  expect(await screen.findByRole("article")).not.toBeNull();
});
