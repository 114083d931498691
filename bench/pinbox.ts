import { execFileSync } from 'node:child_process';

/** Prints what the process used, as the last line. */
const REPORT_USAGE = "data:text/javascript,process.on('exit',()=>console.log(JSON.stringify(process.resourceUsage())))";

/** Runs the built command line, with its cache in `cacheFolder`. */
export function runPinbox(args: string[], cacheFolder: string): { printed: string; usage: NodeJS.ResourceUsage } {
  const lines = execFileSync(process.execPath, ['--import', REPORT_USAGE, 'dist/cli/main.js', ...args], {
    env: { ...process.env, XDG_CACHE_HOME: cacheFolder },
    stdio: 'pipe',
    encoding: 'utf8',
  })
    .trim()
    .split('\n');
  return { printed: lines.slice(0, -1).join('\n'), usage: JSON.parse(lines[lines.length - 1]) as NodeJS.ResourceUsage };
}
