import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

/** Starts a program in a process group of its own, so that stopping it also ends its children. */
export function launch(command, args, env) {
  const child = spawn(command, args, { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  const exited = once(child, "exit");
  const died = exited.then(() => Promise.reject(new Error(`${command} ended:\n${output}`)));
  died.catch(() => {});
  const firstLine = once(child.stdout, "data").then(([data]) => String(data).trim());

  return {
    pid: child.pid,
    output: () => output,
    status: async () => (await exited)[0],
    /** Waits for something, and fails at once if the program ends first. */
    until: (promise) => Promise.race([promise, died]),
    firstLine: () => Promise.race([firstLine, died]),
    async stop(signal = "SIGTERM") {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, signal);
      await exited;
    },
  };
}

export async function freeAddress() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return `127.0.0.1:${port}`;
}
