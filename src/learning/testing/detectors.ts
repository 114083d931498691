import { initialValues } from '../network/weights';
import { Random } from '../random';

/** An untrained detector whose outputs vary from cell to cell, and whose batch norm is far from doing nothing. */
export function noisyDetector(network, fields = {}) {
  const random = new Random(1);
  const values = initialValues([network], random);
  for (const [name, numbers] of values) {
    if (/\.(gain|variance)$/.test(name)) numbers.forEach((_, i) => (numbers[i] = random.between(0.6, 1.4)));
    if (/\.(bias|mean)$/.test(name)) numbers.forEach((_, i) => (numbers[i] = 0.2 * random.normal()));
  }
  const description = { kind: 'detector', method: 'supervised', steps: 0, networks: [network], scales: [1] };
  return { ...description, classNames: ['car', 'boat'], thresholds: [0.3, 0.4], values, ...fields };
}
