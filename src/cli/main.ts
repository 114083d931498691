#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { description, version } from '../../package.json';
import { InputError } from '../host/input-error';
import { convertCommand } from './convert';
import { detectCommand } from './detect';
import { exportCommand } from './export';
import { labelCommand } from './label';
import { scoreCommand } from './score';
import { DEFAULT_PORT, LOOPBACK, serve } from './serve';
import { trainCommand } from './train';

const BAD_INPUT = 2;

/** This file and its build, `dist/cli/main.js`, both lie two folders below the package. */
const STUDIO = fileURLToPath(new URL('../../dist/studio', import.meta.url));

function parsePort(text: string): number {
  const port = Number(text);
  if (!Number.isInteger(port) || port < 1 || port > 65535) throw new InvalidArgumentError('Use 1 to 65535.');
  return port;
}

const program = new Command('pinbox')
  .description(`${description}\nWith no command, serves the studio.`)
  .version(version)
  .exitOverride()
  .enablePositionalOptions()
  .helpCommand(true)
  .allowExcessArguments()
  .option('--port <number>', `the port on ${LOOPBACK}; each has its own projects`, parsePort, DEFAULT_PORT)
  .action(async ({ port }: { port: number }, { args }: Command) => {
    if (args.length) throw new InputError(`unknown command '${args[0]}'. See pinbox --help.`);
    await serve(STUDIO, port);
    console.log(`Pinbox is at http://${LOOPBACK}:${port}/`);
  });

const commands: Command[] = [
  labelCommand(),
  trainCommand(),
  detectCommand(),
  convertCommand(),
  scoreCommand(),
  exportCommand(),
];
for (const command of commands) program.addCommand(command.exitOverride());

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof InputError) console.error(`error: ${error.message}`);
  // Commander has printed its own message, or the help.
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
}
