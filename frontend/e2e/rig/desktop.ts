import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import dbus from "@homebridge/dbus-native";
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
  const bus = dbus.sessionBus({ busAddress: `unix:path=${socket}` });
  const name = "org.freedesktop.Notifications";
  bus.exportInterface(
    {
      GetCapabilities: () => ["body"],
      Notify: (_app, _replaces, _icon, title, body) =>
        notifications.push({ text: `${title}: ${body}`, at: Date.now() }),
    },
    "/org/freedesktop/Notifications",
    { name, methods: { GetCapabilities: ["", "as"], Notify: ["susssasa{sv}i", "u"] } },
  );
  await promisify(bus.requestName.bind(bus))(name, 0);

  return {
    env: {
      DISPLAY: `:${display}`,
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${socket}`,
      PATH: `${bin}:${process.env.PATH}`,
      NO_AT_BRIDGE: "1",
    },
    bus,
    notifications,
    opened: () => (existsSync(openedLog) ? readFileSync(openedLog, "utf8").trimEnd().split("\n") : []),
    async stop() {
      bus.connection.end();
      await Promise.all([screen.stop(), daemon.stop()]);
    },
  };
}
