import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { CONTENT_POLICY } from './src/cli/content-policy.ts';

/** Only in a build: the development server injects inline scripts of its own. */
const contentPolicy: Plugin = {
  name: 'content-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_POLICY } },
  ],
};

/**
 * A service worker that keeps every built file. There is no `skipWaiting`: a new version takes over only once all tabs
 * are closed, so that an open tab never loses the chunks that it has yet to load.
 */
const offline: Plugin = {
  name: 'offline',
  async writeBundle({ dir = '' }) {
    const { generateSW } = await import('workbox-build');
    const { warnings } = await generateSW({
      swDest: join(dir, 'sw.js'),
      globDirectory: dir,
      globPatterns: ['**/*'],
      dontCacheBustURLsMatching: /^assets\//,
      maximumFileSizeToCacheInBytes: 16 * 2 ** 20,
      ignoreURLParametersMatching: [/./],
      clientsClaim: true,
      inlineWorkboxRuntime: true,
      sourcemap: false,
    });
    if (warnings.length) this.error(warnings.join('\n'));
  },
};

/** `vite build` makes the studio, a static site. `vite build --ssr` makes the command line. */
export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? { publicDir: false, build: { outDir: 'dist/cli', rolldownOptions: { input: 'src/cli/main.ts' } } }
    : {
        base: './',
        plugins: [react(), contentPolicy, offline],
        worker: { format: 'es' },
        // Small assets would be inlined as data: addresses, which the policy allows for images alone.
        build: { outDir: 'dist/studio', assetsInlineLimit: 0 },
      },
);
