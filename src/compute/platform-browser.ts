export function provideWebGpu(): Promise<void> {
  return Promise.resolve();
}

export function provideWasm(): Promise<void> {
  throw new Error('not written yet');
}

export function provideTensorflow(): void {
  throw new Error('it runs only on the command line');
}
