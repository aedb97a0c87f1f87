import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import dbus from "dbus-next";
import { launch } from "./process";

/** A bus that starts no services, so that nothing of the developer's desktop can answer on it. */
const busConfig = (socket) => `<busconfig>
  <type>session</type>
  <listen>unix:path=${socket}</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>`;

/** Starts a private desktop: a display, a session bus, a notification service and an xdg-open that only takes notes. */
export async function startDesktop(root) {
  const bin = join(root, "bin");
  const openedLog = join(root, "opened");
  const socket = join(root, "bus");
  mkdirSync(bin);
  writeFileSync(join(bin, "xdg-open"), `#!/bin/sh\nprintf '%s\\n' "$1" >> '${openedLog}'\n`, { mode: 0o755 });
  writeFileSync(join(root, "bus.conf"), busConfig(socket));

  const screen = launch("Xvfb", [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "1440x960x24",
    "-nolisten",
    "tcp",
    "-noreset",
  ]);
  const daemon = launch("dbus-daemon", [
    "--nofork",
    "--print-address",
    "--config-file",
    join(root, "bus.conf"),
  ]);
  const [display] = await Promise.all([screen.firstLine(), daemon.firstLine()]);

  const notifications = [];
  const bus = dbus.sessionBus({ busAddress: `unix:socket=${socket}` });
  bus.addMethodHandler((call) => {
    if (call.member === "GetCapabilities") {
      bus.send(dbus.Message.newMethodReturn(call, "as", [["body"]]));
    } else if (call.member === "Notify") {
      notifications.push({ text: `${call.body[3]}: ${call.body[4]}`, at: Date.now() });
      bus.send(dbus.Message.newMethodReturn(call, "u", [notifications.length]));
    } else {
      return false;
    }
    return true;
  });
  await bus.requestName("org.freedesktop.Notifications", 0);

  return {
    env: {
      DISPLAY: `:${display}`,
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${socket}`,
      PATH: `${bin}:${process.env.PATH}`,
      NO_AT_BRIDGE: "1",
    },
    notifications,
    opened: () => (existsSync(openedLog) ? readFileSync(openedLog, "utf8").trimEnd().split("\n") : []),
    async stop() {
      bus.disconnect();
      await Promise.all([screen.stop(), daemon.stop()]);
    },
  };
}
