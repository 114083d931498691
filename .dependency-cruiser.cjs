/** What each folder of `src` may import, besides itself and `host`. docs/architecture.md gives the reasons. */
const LAYERS = {
  host: [],
  geometry: [],
  project: ['geometry'],
  imagery: ['geometry'],
  formats: ['geometry', 'project'],
  guess: ['geometry', 'imagery'],
  compute: [],
  learning: ['geometry', 'project', 'imagery', 'guess', 'compute'],
  jobs: ['geometry', 'project', 'imagery', 'formats', 'guess', 'compute', 'learning'],
  studio: ['geometry', 'project', 'imagery', 'formats', 'guess', 'jobs'],
  cli: ['geometry', 'project', 'imagery', 'formats', 'guess', 'jobs'],
};

const onlyIn = (folders, packages) => ({
  name: `only-${folders.join('-and-')}`,
  severity: 'error',
  from: { path: '^src/', pathNot: `^src/(${folders.join('|')})/` },
  to: { path: `node_modules/(${packages.join('|')})/` },
});

module.exports = {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, allowed]) => ({
      name: `${layer}-imports`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: '^src/', pathNot: `^src/(${[layer, 'host', ...allowed].join('|')})/` },
    })),
    onlyIn(['studio'], ['react', 'react-dom', 'konva', 'react-konva', 'zustand']),
    onlyIn(['compute', 'learning'], ['@tensorflow']),
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: ['\\.test\\.tsx?$', '^src/.*/testing/'] },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
