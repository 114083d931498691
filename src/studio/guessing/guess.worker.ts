/** Guesses boxes apart from the page and from training, so that a click is answered at once whatever else runs. */
import { expose } from 'comlink';
import { type Guess, guessBox, usualFrom } from '../../guess/guess';
import type { Imagery, ImageRef } from '../../imagery/imagery';
import { type FileOf, workerImagery } from '../workers/imagery';
import type { Question } from './question';

let imagery: Imagery;

const api = {
  async guess(image: ImageRef, questions: Question[], fileOf: FileOf): Promise<Guess[]> {
    imagery ??= workerImagery(fileOf);
    const guesses = [];
    for (const { mark, neighbours, known } of questions) {
      guesses.push(await guessBox(imagery, image, mark, neighbours, usualFrom(known)));
    }
    return guesses;
  },
};

export type GuessApi = typeof api;

expose(api);
