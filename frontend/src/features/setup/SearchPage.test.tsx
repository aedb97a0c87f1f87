import { act, render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { fakeHost, refusing } from "@/test/host";
import { SearchPage } from "./SearchPage";

const english = { choice: "english", encoder: "maker/encoder", reranker: "maker/reranker" };
const click = async (name, role = "button") => userEvent.click(await screen.findByRole(role, { name }));

function show(state, methods = {}) {
  let setup = { models: english, offers: [{ models: english, bytes: 183e6 }], downloads: [], ...state };
  const { host, wails } = fakeHost({
    SearchSetup: () => setup,
    SharedLibrary: () => ({ url: "", host: "" }),
    ...methods,
  });
  const listeners = [];
  wails.EventsOn = (_, listener) => (listeners.push(listener), () => undefined);
  render(<SearchPage />);
  const change = (more) => {
    setup = { ...setup, ...more };
    act(() => listeners.forEach((listener) => listener()));
  };
  return { host, change };
}

test("nothing is downloaded until the user asks, and a download can be cancelled", async () => {
  const { host, change } = show({ ready: false });
  await screen.findByText(/a download of 183 MB/);
  expect(host.GetSearchModels).not.toHaveBeenCalled();
  await click("Download now");
  expect(host.GetSearchModels).toHaveBeenCalledOnce();
  change({ downloading: { done: 50e6, total: 200e6 } });
  await screen.findByText("50 MB of 200 MB");
  await click("Cancel");
  expect(host.CancelSearchDownload).toHaveBeenCalledOnce();
  change({ downloading: undefined, problem: "It was cancelled." });
  await screen.findByText("It was cancelled.");
});

test("an endpoint is saved only after the warning, and its key leaves the page", async () => {
  const { host } = show({ ready: true }, { TestEmbeddings: refusing("No such model.") });
  await click("A server", "radio");
  screen.getByText(/The full text of every document/);
  expect(screen.getByRole("button", { name: "Save" })).toHaveProperty("disabled", true);
  await userEvent.type(screen.getByLabelText("Server address"), "http://e/v1");
  await userEvent.type(screen.getByLabelText("API key"), "k");
  await userEvent.type(screen.getByLabelText("Embedding model"), "m");
  await click("Test");
  await screen.findByText("No such model.");
  await click("Save");
  await screen.findByText("Saved.");
  const saved = { choice: "endpoint", base_url: "http://e/v1", key: "k", encoder: "m" };
  expect(host.SaveSearchModels).toHaveBeenCalledWith({ ...saved, reranker: english.reranker });
  expect(screen.getByLabelText("API key")).toHaveProperty("value", "");
});

test("only a download that is not in use can be deleted", async () => {
  const { host } = show({
    ready: true,
    downloads: [
      { name: "maker/encoder", bytes: 90e6, whole: true, in_use: true },
      { name: "maker/old", bytes: 5e6, whole: false, in_use: false },
    ],
  });
  await click("Delete maker/old");
  await click("Delete for good");
  expect(host.RemoveSearchDownload).toHaveBeenCalledWith("maker/old");
  expect(screen.queryByRole("button", { name: "Delete maker/encoder" })).toBeNull();
});
