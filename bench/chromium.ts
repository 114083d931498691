import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** How tests and benchmarks start Chromium: from `CHROMIUM`, else from PATH, else Playwright's own download. */
export function chromiumOptions(): { executablePath?: string; args: string[] } {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync);
  // The software adapter is there on every machine. Set PINBOX_REAL_GPU to measure the machine's own.
  const adapter = process.env.PINBOX_REAL_GPU ? '--enable-features=Vulkan' : '--use-webgpu-adapter=swiftshader';
  return { executablePath: process.env.CHROMIUM ?? onPath, args: ['--enable-unsafe-webgpu', adapter] };
}
