import { useEffect, useState } from 'react';

const UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte', 'terabyte'];

export function formatBytes(bytes: number): string {
  const power = Math.max(1, Math.min(UNITS.length - 1, Math.floor(Math.log10(bytes) / 3)));
  return (bytes / 1000 ** power).toLocaleString('en', { style: 'unit', unit: UNITS[power], maximumFractionDigits: 1 });
}

/** For all projects together, as it was when this was first shown. */
export function SpaceUsed() {
  const [space, setSpace] = useState<StorageEstimate & { persisted: boolean }>();
  useEffect(() => {
    void Promise.all([navigator.storage.estimate(), navigator.storage.persisted()]).then(([estimate, persisted]) =>
      setSpace({ ...estimate, persisted }),
    );
  }, []);
  return (
    space && (
      <p className="muted small">
        {formatBytes(space.usage ?? 0)} used of {formatBytes(space.quota ?? 0)}.{' '}
        {space.persisted
          ? 'The browser has agreed to keep it.'
          : 'The browser may clear it when the disk runs low, so keep an archive.'}
      </p>
    )
  );
}
