import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

export const call = (name, args) => ({ name, args });

/** Sends text at a steady rate, in tokens of four characters. */
async function trickle(text, perSecond, send) {
  const start = Date.now();
  for (const [index, content] of text.match(/.{1,4}/gs).entries()) {
    const early = start + (index * 1000) / perSecond - Date.now();
    if (early > 0) await setTimeout(early);
    send({ content });
  }
}

/**
 * Starts a Chat Completions server on loopback. It answers with the replies that a test has queued, each
 * {thinking?, text?, calls?, hang?, refusal?, perSecond?} or a function from the last message's text to one. It proves the host
 * and the window, not any model.
 */
export async function startModel() {
  const queue = [];
  let callIds = 0;

  function nextReply({ model: name, tools = [], messages }) {
    if (tools.length === 0) return { text: model.sideAnswer };
    if (tools[0].function.name === "ping") return { calls: [call("ping", {})] };
    model.requests.push(messages);
    model.last = { name, tools: tools.map((tool) => tool.function.name) };
    const reply = queue.shift();
    return typeof reply === "function" ? reply(messages.at(-1).content) : reply;
  }

  async function stream(response, { thinking, text = "", calls = [], hang, perSecond }) {
    const send = (delta, finish_reason) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (thinking) send({ reasoning_content: thinking });
    if (perSecond) await trickle(text, perSecond, send);
    else for (const content of text.split(/(?<= )/)) send({ content });
    if (hang) return response.on("close", () => model.hangUps++);
    for (const [index, { name, args }] of calls.entries()) {
      const id = `call_${++callIds}`;
      send({
        tool_calls: [{ index, id, type: "function", function: { name, arguments: JSON.stringify(args) } }],
      });
    }
    send({}, calls.length > 0 ? "tool_calls" : "stop");
    response.end("data: [DONE]\n\n");
  }

  const server = createServer(async (request, response) => {
    const answer = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const refuse = (status, message) => answer(status, { error: { message } });
    model.paths.push(request.url);
    if (request.url === "/v1/models")
      return answer(200, { data: [model.name, ...model.others].map((id) => ({ id })) });
    if (request.url !== "/v1/chat/completions") return refuse(404, "Not found");
    if (model.key && request.headers.authorization !== `Bearer ${model.key}`)
      return refuse(401, "Incorrect API key");
    const reply = nextReply(await json(request));
    if (reply?.refusal) return refuse(400, reply.refusal);
    return reply ? stream(response, reply) : refuse(400, "The test queued no more replies");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const model = {
    name: "scripted-model",
    url: `http://127.0.0.1:${server.address().port}/v1`,
    /** More models that the server lists. */
    others: [],
    /** The model that a task last asked for, and the tools that it offered. */
    last: undefined,
    /** When set, the only key that is accepted. */
    key: "",
    /** The messages of each request that a task made. */
    requests: [],
    /** The reply to requests that offer no tools. */
    sideAnswer: "",
    paths: [],
    /** How many hanging replies the host has hung up on. */
    hangUps: 0,
    willReply: (...replies) => queue.push(...replies),
    lastRequest: () =>
      model.requests
        .at(-1)
        .map(({ content }) => content)
        .join("\n"),
    stop: () => server.close().closeAllConnections(),
  };
  return model;
}
