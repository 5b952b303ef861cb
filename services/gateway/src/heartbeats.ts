// A proxy gives up on a reply that stays silent, nginx after 60 s, and a write may wait longer than that.
import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FastifyInstance, FastifyReply } from 'fastify';

/** Nothing, both before a JSON value and between two server-sent events. */
const BEAT = '\n';

/** Works on the raw response, because the MCP handler writes to that. */
export function addHeartbeats(app: FastifyInstance, everySeconds: number | undefined): void {
  if (!everySeconds) return;
  app.addHook('preHandler', ({ routeOptions: { url = '' } }, reply, done) => {
    if (url === '/mcp' || url.startsWith('/v1/')) keepBeating(reply, everySeconds * 1000);
    done();
  });
}

function keepBeating(reply: FastifyReply, everyMs: number): void {
  const { raw } = reply;
  if (raw.destroyed) return;
  let begunEarly = false;
  const timer = setInterval(() => {
    if (raw.writableEnded) return;
    if (!raw.headersSent) {
      beginJson(raw, reply.getHeaders() as OutgoingHttpHeaders);
      begunEarly = true;
    }
    if (begunEarly || raw.getHeader('content-type') === 'text/event-stream') raw.write(BEAT);
  }, everyMs).unref();
  raw.once('close', () => clearInterval(timer));
}

/** The status cannot be taken back, so a later failure cuts the connection: it must never read as a success. */
function beginJson(raw: ServerResponse, headers: OutgoingHttpHeaders): void {
  raw.writeHead(200, {
    ...headers,
    'content-type': 'application/json; charset=utf-8',
    'x-accel-buffering': 'no',
  });
  raw.writeHead = (status: number): ServerResponse => (status === 200 ? raw : raw.destroy());
}
