/** A step as a TensorFlow graph. Op by op, TensorFlow.js's own bookkeeping takes longer than the arithmetic. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import type { Body, Tensors } from '../step';
import { nativeBackend } from './native';
import { type Edge, Recording } from './recording';

/** Does what `body` does. Only the first call runs it; later ones run the graph of that call. */
export function asGraph(body: Body): { body: Body; dispose: () => void } {
  let graph: ReturnType<typeof load> | undefined;
  return {
    body(inputs) {
      if (graph) return graph.run(inputs);
      const { outputs, ...recorded } = record(body, inputs);
      graph = load(recorded);
      return outputs;
    },
    dispose() {
      graph?.dispose();
      graph = undefined;
    },
  };
}

function record(body: Body, inputs: Tensors<string>) {
  const recording = new Recording();
  const inputEdges = Object.entries(inputs).map(([name, tensor]) => ({ name, edge: recording.feed(tensor) }));
  const before = Object.values(tf.engine().registeredVariables).map((variable) => {
    // Variables that were assigned one tensor share its data, and could not be told apart.
    variable.assign(variable.reshape([1, -1]).reshape(variable.shape));
    return { variable, edge: recording.feed(variable) };
  });
  const outputs = recording.during(() => body(inputs));
  const outputEdges = Object.entries(outputs).map(([name, tensor]) => ({ name, edge: recording.edgeOf(tensor) }));
  const assigned = before
    .map(({ variable }) => ({ variable, edge: recording.edgeOf(variable) }))
    .filter(({ edge }, i) => edge !== before[i].edge);
  return { outputs, recording, inputEdges, outputEdges, before, assigned };
}

function load({ recording, inputEdges, outputEdges, before, assigned }: Omit<ReturnType<typeof record>, 'outputs'>) {
  const backend = nativeBackend();
  const model = loadNodes(recording.nodes);

  // From the last stage back, each is asked for what is needed after it, and fed what it does not make itself.
  const needed = new Set([...outputEdges, ...assigned].map(({ edge }) => edge));
  const stages = recording.stages.toReversed().map(({ reads, makes, then }, fromLast, all) => {
    for (const edge of then?.inputs ?? []) needed.add(edge);
    const isFirst = fromLast === all.length - 1;
    const fetches = [...needed].filter((edge) => makes.has(edge) || (isFirst && recording.constants.has(edge)));
    const feeds = [...reads].filter((edge) => !makes.has(edge) && !recording.constants.has(edge));
    for (const edge of feeds) needed.add(edge);
    return { feeds, fetches, then };
  });
  stages.reverse();
  const read = before.filter(({ edge }) => needed.has(edge));

  return {
    run(inputs: Tensors<string>): Tensors<string> {
      const values = new Map<Edge, tf.Tensor>(inputEdges.map(({ name, edge }) => [edge, inputs[name]]));
      for (const { variable, edge } of read) values.set(edge, variable.clone());
      const valueOf = (edge: Edge) => values.get(edge) as tf.Tensor;
      for (const { feeds, fetches, then } of stages) {
        const names = feeds.map((name) => ({ name }));
        const made = fetches.length ? backend.runSavedModel(model, feeds.map(valueOf), names, fetches) : [];
        made.forEach((tensor, i) => values.set(fetches[i], tensor));
        if (then) values.set(then.output, then.compute(then.inputs.map(valueOf)));
      }
      for (const { variable, edge } of assigned) variable.assign(valueOf(edge));
      return Object.fromEntries(outputEdges.map(({ name, edge }) => [name, valueOf(edge)]));
    },
    dispose: () => backend.deleteSavedModel(model),
  };
}

/** The binding takes a graph only as a SavedModel on disk. */
function loadNodes(nodes: string[]): number {
  const folder = mkdtempSync(join(tmpdir(), 'pinbox-'));
  try {
    const graph = `graph_def { ${nodes.join('\n')} versions { producer: 1000 } }`;
    writeFileSync(join(folder, 'saved_model.pbtxt'), `meta_graphs { meta_info_def { tags: "step" } ${graph} }`);
    return nativeBackend().loadSavedModelMetaGraph(folder, 'step');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
