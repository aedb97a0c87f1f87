import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

/** Makes a folder for a test to fill and inspect. */
export function makeFolder(path) {
  mkdirSync(path, { recursive: true });
  const names = () => readdirSync(path, { recursive: true }).sort();

  function describe(name) {
    const info = statSync(join(path, name), { bigint: true });
    if (info.isDirectory()) return `${name}/`;
    return `${name} ${info.mtimeNs} ${createHash("sha256")
      .update(readFileSync(join(path, name)))
      .digest("hex")}`;
  }

  return {
    path,
    names,
    has: (name) => existsSync(join(path, name)),
    read: (name) => readFileSync(join(path, name), "utf8"),
    write(name, content, modified = new Date("2025-05-05T10:00:00Z")) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), content);
      utimesSync(join(path, name), modified, modified);
    },
    /** Returns every name, with each file's bytes and modification time. */
    snapshot: () => names().map(describe),
  };
}
