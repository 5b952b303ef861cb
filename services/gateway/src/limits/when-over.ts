import type { Socket } from 'node:net';
import type { FastifyReply } from 'fastify';

const waitingOn = new WeakMap<Socket, Set<() => void>>();

/** Calls back once, when the reply has been sent or never will be. */
export function whenOver({ raw, request }: FastifyReply, callback: () => void): void {
  const { socket } = request.raw;
  if (socket.destroyed) return callback();
  // A pipelined reply that waits behind another hears nothing when their socket closes.
  const waiting = waitingOn.get(socket) ?? watch(socket);
  const end = (): void => {
    if (waiting.delete(end)) callback();
  };
  waiting.add(end);
  raw.once('close', end);
}

function watch(socket: Socket): Set<() => void> {
  const waiting = new Set<() => void>();
  waitingOn.set(socket, waiting);
  socket.once('close', () => waiting.forEach((end) => end()));
  return waiting;
}
