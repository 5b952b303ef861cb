import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';

const SECTIONS = ['conflicts', 'proposals', 'memories', 'graph', 'feedback', 'activity', 'members'];
const WITH_ITEMS = ['conflicts', 'proposals', 'memories', 'graph', 'feedback'];

/** Listed, and not a catch-all, so that a mistyped route of the API still gets its JSON 404. */
const PAGES = [
  '/',
  '/pools/:pool',
  ...SECTIONS.map((section) => `/pools/:pool/${section}`),
  ...WITH_ITEMS.flatMap((section) => [`/${section}/:id`, `/pools/:pool/${section}/:id`]),
];

/** Every address gets the same page, which holds no data: it signs in and calls the operations. */
export async function dashboardRoutes(app: FastifyInstance, { folder }: { folder: string }): Promise<void> {
  const sendPage = await loadPage(folder);
  for (const path of PAGES) app.get(path, (_request, reply) => sendPage(reply));
  await app.register(fastifyStatic, {
    root: join(folder, 'assets'),
    prefix: '/assets/',
    // A route for each file, whose name changes with its content.
    wildcard: false,
    immutable: true,
    maxAge: '1y',
  });
}

export async function loadPage(folder: string): Promise<(reply: FastifyReply) => FastifyReply> {
  const page = await readFile(join(folder, 'index.html'));
  return (reply) => reply.type('text/html; charset=utf-8').header('cache-control', 'no-cache').send(page);
}
