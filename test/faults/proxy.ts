import { connect } from 'node:net';
import { holdPort } from '../support/processes';

/**
 * A loopback port in front of a process that is started again and again, each time on another port.
 * `targetPort` gives undefined while it is down.
 */
export async function startProxy(targetPort) {
  const links = new Set();
  const silenced = [];
  const ignore = () => undefined;

  const { port, release } = await holdPort((near) => {
    near.on('error', ignore).setNoDelay();
    if (targetPort() === undefined) return near.resetAndDestroy();
    const far = connect(targetPort(), '127.0.0.1').on('error', ignore).setNoDelay();
    const link = [near, far];
    links.add(link);
    near.pipe(far).pipe(near);
    for (const socket of link) socket.on('close', () => links.delete(link) && link.forEach(destroy));
  });

  function takeSockets() {
    const sockets = [...links].flat();
    links.clear();
    return sockets;
  }

  return {
    port,
    cut: () => takeSockets().forEach(destroy),
    /** The open connections carry nothing more, and neither end is told. New ones work. */
    silence() {
      for (const socket of takeSockets()) silenced.push(socket.unpipe().pause());
    },
    close() {
      [...takeSockets(), ...silenced].forEach(destroy);
      return release();
    },
  };
}

const destroy = (socket) => socket.destroy();
