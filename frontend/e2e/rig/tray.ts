import { promisify } from "node:util";

/** Puts a tray on a desktop's bus. It reads and clicks the menu of the one icon as a panel does. */
export async function startTray({ bus }) {
  const name = "org.kde.StatusNotifierWatcher";
  let owner;
  bus.connection.on("message", ({ member, sender }) => {
    if (member === "RegisterStatusNotifierItem") owner = sender;
  });
  bus.exportInterface(
    { RegisterStatusNotifierItem: () => null, IsStatusNotifierHostRegistered: true },
    "/StatusNotifierWatcher",
    {
      name,
      methods: { RegisterStatusNotifierItem: ["s", ""] },
      properties: { IsStatusNotifierHostRegistered: "b" },
    },
  );
  await promisify(bus.requestName.bind(bus))(name, 0);

  const menu = { path: "/StatusNotifierItem/menu", interface: "com.canonical.dbusmenu" };
  const call = (member, signature, ...body) =>
    promisify(bus.invoke.bind(bus))({ ...menu, destination: owner, member, signature, body });
  /** Gives the ids of the items that are shown, by their labels. */
  async function items() {
    const all = owner ? await call("GetGroupProperties", "aias", [1, 2, 3, 4, 5, 6, 7], []) : [];
    const shown = all.flatMap(([id, pairs]) => {
      const { label, visible } = Object.fromEntries(pairs.map(([key, [, [value]]]) => [key, value]));
      return label && visible !== false ? [[label, id]] : [];
    });
    return new Map(shown);
  }
  return {
    labels: async () => [...(await items()).keys()],
    click: async (label) => call("Event", "isvu", (await items()).get(label), "clicked", ["s", ""], 0),
  };
}
