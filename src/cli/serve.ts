import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError, messageOf } from '../host/input-error';
import { CONTENT_POLICY } from './content-policy';

/** Browser storage belongs to a port, so moving to a free one would hide the user's projects. */
export const DEFAULT_PORT = 4790;

export const LOOPBACK = '127.0.0.1';

const HEADERS = new Map([
  ['Content-Security-Policy', `${CONTENT_POLICY}; frame-ancestors 'none'`],
  ['X-Content-Type-Options', 'nosniff'],
  ['Cache-Control', 'no-cache'],
]);

/** Serves the files of a built studio, and nothing else, to this machine alone. */
export async function serve(folder: string, port: number): Promise<Server> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new InputError('the studio is not built here. Run "npm run build".', { file: folder });
  }
  // `dev` looks each file up when it is asked for, so a rebuild or an upgrade under a running server is safe.
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    // Nothing in the studio asks for a range, and sirv throws on one that runs backwards.
    delete request.headers.range;
    files(request, response.setHeaders(HEADERS));
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw new InputError(messageOf(error));
    throw new InputError(
      `Port ${port} is in use. If Pinbox is running already, open http://${LOOPBACK}:${port}/. ` +
        'Another --port works too, but the browser keeps separate projects for each port.',
    );
  }
  return server;
}
