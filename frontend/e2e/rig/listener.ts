import { once } from "node:events";
import { createServer } from "node:http";

/** Starts a server on loopback that notes who reaches it, for tests in which nothing should. */
export async function startListener() {
  const server = createServer((request, response) => {
    listener.paths.push(request.url);
    response.writeHead(204).end();
  });
  server.on("connection", () => listener.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  const listener = {
    url: `http://127.0.0.1:${server.address().port}`,
    paths: [],
    /** It counts those that send no request too. */
    connections: 0,
  };
  return listener;
}
