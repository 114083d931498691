import { preview } from 'vite';

/** Serves dist/studio, unless PINBOX_URL names a server. */
export async function serveStudio() {
  const server = process.env.PINBOX_URL ? undefined : await preview({ preview: { host: '127.0.0.1' } });
  return { server, baseURL: process.env.PINBOX_URL ?? server?.resolvedUrls?.local[0] };
}
