import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, useEffect, useRef } from 'react';
import type { ImageRecord } from '../../project/records';
import { useProject } from '../session';
import { Select } from '../ui/Select';
import { TextField } from '../ui/TextField';
import { counted, formatCount } from '../ui/words';
import { useWorkspace } from '../workspace';
import { stepImage } from './commands';
import { type ImageFilter, listedImages, useImageFilter } from './filter';
import { ImageRow, ROW_HEIGHT, rowId, STATES } from './ImageRow';
import './images.css';

const STATE_OPTIONS = [
  { value: 'all', label: 'All' },
  ...Object.entries(STATES).map(([value, { label }]) => ({ value, label })),
] as { value: ImageFilter['state']; label: string }[];

function stepWithArrows(event: KeyboardEvent): void {
  if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
  event.preventDefault();
  stepImage(event.key === 'ArrowUp' ? 'previous' : 'next');
}

/** Only the rows in view exist. They are keyed by place, so that a filter fills them anew and builds none. */
function Rows({ images, openId }: { images: readonly ImageRecord[]; openId?: string }) {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: images.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 2,
    useFlushSync: false,
  });
  const openIndex = images.findIndex(({ id }) => id === openId);
  const inView = rows.getVirtualItems();

  useEffect(() => rows.scrollToIndex(Math.max(0, openIndex)), [rows, openIndex]);

  return (
    <div
      ref={scroller}
      className="image-rows"
      role="listbox"
      aria-label="Images"
      aria-activedescendant={openId && inView.some(({ index }) => index === openIndex) ? rowId(openId) : undefined}
      tabIndex={0}
      onKeyDown={stepWithArrows}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {inView.map(({ index }) => (
          <ImageRow
            key={index}
            image={images[index]}
            index={index}
            total={images.length}
            isOpen={index === openIndex}
          />
        ))}
      </div>
    </div>
  );
}

function Matches() {
  // Not objects: an image stays in a list of unlabelled ones until the user moves on from it.
  const [project] = useProject('image', 'class');
  const openId = useWorkspace((workspace) => workspace.imageId);
  const images = listedImages(project, useImageFilter());
  const total = project.count('image');
  return (
    <>
      <Rows images={images} openId={openId} />
      <p className="muted small numeric image-total">
        {images.length < total && `${formatCount(images.length)} of `}
        {counted(total, 'image')}
      </p>
    </>
  );
}

function NameFilter() {
  const value = useImageFilter(({ text }) => text);
  const onChange = (text: string) => useImageFilter.setState({ text });
  return <TextField label="Find an image by name" hideLabel placeholder="Find" value={value} onChange={onChange} />;
}

function StateFilter() {
  const value = useImageFilter(({ state }) => state);
  const onChange = (state: ImageFilter['state']) => useImageFilter.setState({ state });
  return <Select label="Show" hideLabel options={STATE_OPTIONS} value={value} onChange={onChange} />;
}

export function ImageList() {
  return (
    <section className="image-list" aria-label="Image list">
      <div className="row image-filters">
        <NameFilter />
        <StateFilter />
      </div>
      <Matches />
    </section>
  );
}
