import { Command } from 'commander';
import { MODEL_HELP, readInput } from './job-options';
import { writeOutput } from './output';

async function run({ model, out, json }: { model: string; out: string; json?: boolean }): Promise<void> {
  const { exportModel } = await import('../jobs/export-model');
  const onnx = exportModel(await readInput(model), model);
  await writeOutput(out, onnx, [model]);
  console.error(`Wrote ${out}.`);
  if (json) console.log(JSON.stringify({ out, bytes: onnx.length }));
}

export const exportCommand = (): Command =>
  new Command('export')
    .description('write a detector as ONNX')
    .requiredOption('--model <file>', MODEL_HELP)
    .requiredOption('--out <file.onnx>', 'where to write it')
    .option('--json', 'print one summary on stdout')
    .action(run);
