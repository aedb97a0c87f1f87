import { fireEvent, render, screen, waitFor } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { createRef } from "react";
import { expect, test } from "vitest";
import { useStore } from "@/state/store";
import { emptyTranscript, fold } from "@/state/transcript";
import { eventsUntil } from "@/test/fixtures";
import { fakeHost, refusing } from "@/test/host";
import { Composer } from "./Composer";

function show(methods) {
  const { host } = fakeHost(methods);
  render(<Composer ref={createRef()} />);
  return { host, box: screen.getByRole("textbox") };
}

test("Enter sends, and Shift+Enter breaks the line", async () => {
  const { host, box } = show();
  await userEvent.keyboard("{Enter}a{Shift>}{Enter}{/Shift}b{Enter}");
  expect(host.Submit).toHaveBeenCalledExactlyOnceWith({ text: "a\nb" });
  expect(box.value).toBe("");
  expect(document.activeElement).toBe(box);
});

test("the Enter that ends an IME composition does not send", async () => {
  const { host, box } = show();
  await userEvent.keyboard("你好");
  fireEvent.keyDown(box, { key: "Enter", isComposing: true });
  fireEvent.keyDown(box, { key: "Enter", keyCode: 229 });
  expect(host.Submit).not.toHaveBeenCalled();
});

test("a refused request comes back with the cause", async () => {
  const { box } = show({ Submit: refusing("Choose a model first.") });
  await userEvent.keyboard("Hello{Enter}");
  await waitFor(() => expect(box.value).toBe("Hello"));
  expect(useStore.getState().notice).toBe("Choose a model first.");
});

test("during a task the text is kept, and Stop stops it", async () => {
  useStore.setState({
    current: "conversation-1",
    transcript: fold(emptyTranscript, eventsUntil("call_started")),
  });
  const { host, box } = show();
  await userEvent.keyboard("Next{Enter}");
  await userEvent.click(screen.getByRole("button", { name: "Stop" }));
  expect(host.Submit).not.toHaveBeenCalled();
  expect(host.Stop).toHaveBeenCalledExactlyOnceWith("task-1");
  expect(box.value).toBe("Next");
});
