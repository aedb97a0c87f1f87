import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { fixtures } from "@/test/fixtures";
import { fakeHost } from "@/test/host";
import { FoldersPage } from "./LocalOnly";

test("a folder is marked, shows its mark and its warning, and loses them again", async () => {
  const path = "/home/u/Diary";
  const { host } = fakeHost({
    PickFolder: () => path,
    MarkLocalOnly: (_, marked) => ({
      ...fixtures.Setup[0],
      folders: [path],
      local_only: marked ? [{ path, warning: "Git has a copy." }] : undefined,
    }),
  });
  render(<FoldersPage />);
  await userEvent.click(screen.getByRole("button", { name: "Mark a folder…" }));
  await screen.findByText("Git has a copy.");
  expect(screen.getAllByText("Never leaves this PC")).toHaveLength(2);
  await userEvent.click(screen.getByRole("button", { name: "Remove the mark from Diary" }));
  expect(host.MarkLocalOnly.mock.calls).toEqual([
    [path, true],
    [path, false],
  ]);
  expect(screen.getAllByText("Never leaves this PC")).toHaveLength(1);
});
