import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { CONTENT_POLICY } from './src/cli/content-policy';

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
const offline = () =>
  VitePWA({
    injectRegister: false,
    manifest: false,
    workbox: {
      globPatterns: ['**/*'],
      maximumFileSizeToCacheInBytes: 16 * 2 ** 20,
      clientsClaim: true,
      navigateFallback: null,
      ignoreURLParametersMatching: [/./],
      inlineWorkboxRuntime: true,
    },
  });

/** `vite build` makes the studio, a static site. `vite build --ssr` makes the command line. */
export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? { publicDir: false, build: { outDir: 'dist/cli', rolldownOptions: { input: 'src/cli/main.ts' } } }
    : {
        base: './',
        plugins: [react(), contentPolicy, offline()],
        worker: { format: 'es' },
        // Small assets would be inlined as data: addresses, which the policy allows for images alone.
        build: { outDir: 'dist/studio', assetsInlineLimit: 0 },
      },
);
