import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** `vite build` makes the studio, a static site. `vite build --ssr` makes the command line. */
export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? { publicDir: false, build: { outDir: 'dist/cli', rolldownOptions: { input: 'src/cli/main.ts' } } }
    : { base: './', plugins: [react()], worker: { format: 'es' }, build: { outDir: 'dist/studio' } },
);
