import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { useStore } from "@/state/store";
import { fixtures } from "@/test/fixtures";
import { fakeHost } from "@/test/host";
import { Assistants } from "./Assistants";

const click = (name) => userEvent.click(screen.getByRole("button", { name }));

test("a copy gets a free name, outlasts the page, and takes no leave for the cloud to another model", async () => {
  const { host } = fakeHost({ Tools: () => [] });
  const [setup] = fixtures.Setup;
  const model = { server: "https://models.example/v1", name: "large", allow_cloud: true };
  const assistants = [
    { id: "a", name: "Poet", starter: true, model },
    { id: "b", name: "poet 2" },
  ];
  useStore.setState({ setup: { ...setup, assistants } });
  const { unmount } = render(<Assistants />);
  await click("Duplicate Poet");
  await userEvent.type(screen.getByLabelText("Instructions"), "Rhyme.");
  unmount();

  render(<Assistants />);
  await click("Model large");
  await userEvent.click(screen.getAllByRole("menuitemradio")[1]);
  await click("Save assistant");
  expect(host.SaveAssistant.mock.calls).toEqual([
    [
      {
        id: "",
        name: "Poet 3",
        instructions: "Rhyme.",
        model: { server: setup.server.base_url, name: setup.server.model },
      },
    ],
  ]);
});
