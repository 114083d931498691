import { type RefObject, useLayoutEffect, useState } from 'react';
import type { Size } from '../../geometry/rect';

/** The size of an element's content, in CSS pixels. It is 0 × 0 until the element has been laid out. */
export function useSize(element: RefObject<Element | null>): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
