import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test, vi } from "vitest";
import { fakeHost, refusing } from "@/test/host";
import { Departure } from "./Departure";

const leftover = (task, undoable) => ({ task, request: `Do ${task}`, summary: `Did ${task}.`, undoable });

async function undoFirst(Undo) {
  const take = vi.fn(async () => {});
  const { host } = fakeHost({
    LaterChanges: () => [leftover("c", true), leftover("b", false), leftover("a", true)],
    Undo,
  });
  render(<Departure departure={{ task: "a", revised: true, take }} />);
  await userEvent.click(await screen.findByRole("button", { name: "Undo them first" }));
  return { host, take };
}

test("what can be undone is, the latest first, and the rest is said to stay", async () => {
  const { host, take } = await undoFirst(() => ({}));
  await vi.waitFor(() => expect(take).toHaveBeenCalledOnce());
  expect(host.Undo.mock.calls).toEqual([["c"], ["a"]]);
  expect(screen.getByText(/Cannot be undone/).textContent).toContain("Do b");
});

test("an undo that is refused stops the step, and says why", async () => {
  const { host, take } = await undoFirst(refusing("notes.txt was changed since."));
  expect((await screen.findByRole("alert")).textContent).toBe("notes.txt was changed since.");
  expect(host.Undo).toHaveBeenCalledOnce();
  expect(take).not.toHaveBeenCalled();
});
