/** Damages valid label files at random, and fails on anything but a valid project or an error that names the file. */
import { tryMutations } from '../../src/formats/testing/mutations';

const [cases = 10_000, seed = 2] = process.argv.slice(2).map(Number);
console.log({ cases, seed, ...(await tryMutations(cases, seed)) });
