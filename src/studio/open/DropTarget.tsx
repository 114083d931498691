import { useEffect, useState } from 'react';
import { filesOfDrop } from './chosen-files';
import { openFiles } from './opening';

/** Takes files dropped anywhere on the window. */
export function DropTarget() {
  const [isOver, setOver] = useState(false);

  useEffect(() => {
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      // A drag that leaves one element for another is still over the window.
      setOver(event.type === 'dragover' || event.relatedTarget !== null);
      if (event.type === 'drop') openFiles(filesOfDrop(event.dataTransfer));
    };
    const mounted = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, follow, { signal: mounted.signal });
    }
    return () => mounted.abort();
  }, []);

  return isOver && <div className="drop-target">Drop images, folders, zips or labels</div>;
}
