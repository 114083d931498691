import type { BrowserContext } from '@playwright/test';

/**
 * Collects every request that leaves `origin`, from pages and workers alike, and every attempt that the content
 * security policy stopped in a page. Call it before the first page loads, and expect the list to stay empty.
 */
export async function watchForLeaks(context: BrowserContext, origin: string): Promise<string[]> {
  const leaks: string[] = [];
  context.on('request', (request) => new URL(request.url()).origin !== origin && leaks.push(request.url()));
  context.on('console', (message) => /Content Security Policy/.test(message.text()) && leaks.push(message.text()));
  await context.addInitScript(() =>
    addEventListener('securitypolicyviolation', ({ blockedURI, sourceFile }) =>
      console.error(`Content Security Policy: ${blockedURI} in ${sourceFile}`),
    ),
  );
  return leaks;
}
