import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { useStore } from "@/state/store";
import { fixtures } from "@/test/fixtures";
import { fakeHost, refusing } from "@/test/host";
import { ModelSwitch } from "./ModelSwitch";

const server = { base_url: "https://models.example/v1", api: "chat", model: "small", window: 4000 };
const earlier = { ...server, model: "medium", window: 8000 };

async function open(ListModels) {
  const setup = {
    ...fixtures.Setup[0],
    server,
    earlier: [earlier],
    fallbacks: [],
    ready: true,
    from_environment: false,
  };
  const { host } = fakeHost({ ListModels, SaveConnection: () => setup });
  useStore.setState({ setup });
  render(<ModelSwitch />);
  await userEvent.click(screen.getByRole("button"));
  return { host };
}

test("a model that was only listed takes none of another's tuning", async () => {
  const { host } = await open(() => ["large", "medium", "small"]);
  await userEvent.click(await screen.findByRole("option", { name: /^large/ }));
  expect(host.SaveConnection.mock.calls).toEqual([
    [{ server: { base_url: server.base_url, api: "chat", model: "large" } }],
  ]);
});

test("while the server is down, an earlier model can be chosen, with its own tuning", async () => {
  const { host } = await open(refusing("The server is down."));
  await screen.findByText("The server is down.");
  await userEvent.keyboard("{ArrowDown}{Enter}");
  expect(host.SaveConnection.mock.calls).toEqual([[{ server: earlier }]]);
});
