import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { revised, workbook } from "@/test/previews";
import { Rows } from "./Rows";

test("the first preview shows without a click, and gives way to another", async () => {
  const effects = [
    {
      kind: "create",
      path: "/a/costs.csv",
      preview: workbook,
      diff: "--- a\n+++ b\n@@ -0,0 +1 @@\n+raw,line\n",
    },
    { kind: "replace", path: "/a/lease.docx", preview: revised },
    { kind: "create", path: "/a/note.txt", diff: "--- a\n+++ b\n@@ -0,0 +1 @@\n+A note\n" },
  ];
  render(<Rows effects={effects} skipped={new Set()} onSkip={() => {}} />);
  await screen.findByRole("group", { name: "Preview of costs.csv" });
  expect(screen.queryByText("A note")).not.toBeNull();
  expect(screen.queryByText("raw,line")).toBeNull();
  expect(screen.queryByRole("insertion")).toBeNull();

  await userEvent.click(screen.getByRole("button", { name: "Preview of lease.docx" }));
  expect(screen.getByRole("insertion").textContent).toBe("45");
  expect(screen.queryByRole("table")).toBeNull();
});

test("a move within a folder is a rename, and shows only the old name", () => {
  const effects = [
    { kind: "move", path: "/a/IMG_1.jpg", to: "/a/Beach.jpg" },
    { kind: "move", path: "/a/IMG_2.jpg", to: "/a/b/IMG_2.jpg" },
  ];
  const { container } = render(<Rows effects={effects} skipped={new Set()} onSkip={() => {}} />);
  expect(container.textContent).toContain("RenameIMG_1.jpg");
  expect(container.textContent).toContain("Move/a/IMG_2.jpg");
});
