import { type ReactNode, useEffect } from 'react';
import { useWorkspace } from '../workspace';

/** Takes the place of the image list and the canvas, whose keys rest meanwhile. */
export function CoverCanvas({ children }: { children: ReactNode }) {
  useEffect(() => {
    useWorkspace.setState({ covered: true });
    return () => useWorkspace.setState({ covered: false });
  }, []);
  return <div className="canvas-cover">{children}</div>;
}
