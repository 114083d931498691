import { RotateCw, ScanSearch } from 'lucide-react';
import { useState } from 'react';
import { intersectRects, wholeRect } from '../../geometry/rect';
import { visibleRect } from '../canvas/camera';
import { cameraOn, useView } from '../canvas/view';
import { notify, reportFailure } from '../notices';
import { queueOf, useSheet } from '../review/sheet';
import { useChoices } from '../runs/choices';
import { resumeDetection, startDetection } from '../runs/detection';
import type { Model } from '../runs/models';
import { useRun } from '../runs/run';
import type { Part } from '../runs/sections';
import { setUnfinished, useUnfinished } from '../runs/unfinished';
import { currentProject } from '../session';
import { Button } from '../ui/Button';
import { Note } from '../ui/Note';
import { Section } from '../ui/Section';
import { Select } from '../ui/Select';
import { counted } from '../ui/words';
import { currentImage, openImage, useWorkspace } from '../workspace';
import { showTrainingTab } from './training-tab';
import { useDetectionEstimate } from './use-detection-estimate';

const SCOPES = [
  { value: 'everywhere', label: 'Every image', about: 'Unfinished ones first; the rest are checked for disputes' },
  { value: 'unfinished', label: 'Unfinished images' },
  { value: 'image', label: 'The open image' },
  { value: 'area', label: 'The selected area, or what is in view' },
] as const;

type Scope = (typeof SCOPES)[number]['value'];

function partsIn(scope: Scope): Part[] {
  const project = currentProject();
  const image = currentImage();
  if (scope === 'everywhere' || scope === 'unfinished') {
    const images = project.images().sort((a, b) => Math.sign(a.finished.length) - Math.sign(b.finished.length));
    return images
      .filter(({ finished }) => scope === 'everywhere' || !finished.length)
      .map(({ id }) => ({ imageId: id }));
  }
  if (!image) return [];
  if (scope === 'image') return [{ imageId: image.id }];
  const view = useView.getState();
  const [selected = ''] = useWorkspace.getState().selection;
  const rect = project.get('area', selected)?.rect ?? visibleRect(cameraOn(image, view), view.viewport);
  const area = intersectRects(rect, wholeRect(image));
  return area ? [{ imageId: image.id, area }] : [];
}

function review(): void {
  useSheet.setState({ pile: 'suggestions', classId: undefined });
  useWorkspace.setState({ stage: 'review' });
}

function follow(detection: Promise<boolean>): void {
  showTrainingTab('images');
  detection.then((completed) => {
    if (!completed) return;
    const count = queueOf('suggestions').length;
    const text = `Detection is done: ${counted(count, 'suggestion')} to review.`;
    notify({ tone: 'info', text, action: count ? { label: 'Review them', run: review } : undefined });
  }, reportFailure);
}

export function Detect({ detector }: { detector: Model }) {
  const [scope, setScope] = useState<Scope>('everywhere');
  const busy = useRun((run) => !!run);
  const { detect: unfinished, detectCursor: cursor } = useUnfinished();

  const estimate = useDetectionEstimate(detector, unfinished ? [] : partsIn(scope));

  function start() {
    const parts = partsIn(scope);
    if (!parts.length) return notify({ tone: 'info', text: 'There is nothing to search there.' });
    openImage(parts[0].imageId);
    follow(startDetection(detector, parts, useChoices.getState().backend));
  }

  return (
    <Section title="Find objects">
      {unfinished && cursor ? (
        <Note tone="warn">
          <p>
            Detection stopped with {counted(unfinished.request.options.parts.length - cursor.part, 'image')} to go. What
            it found is kept.
          </p>
          <div className="row">
            <Button
              variant="primary"
              icon={RotateCw}
              isDisabled={busy}
              onPress={() => follow(resumeDetection(unfinished, cursor))}
            >
              Resume
            </Button>
            <Button onPress={() => void setUnfinished('detect', undefined)}>Discard</Button>
          </div>
        </Note>
      ) : (
        <>
          <Select label="Where to look" hideLabel options={SCOPES} value={scope} onChange={setScope} />
          {estimate && (
            <p className="small muted" role="status">
              {estimate}
            </p>
          )}
          <Button variant="primary" icon={ScanSearch} isDisabled={busy} onPress={start}>
            Detect
          </Button>
        </>
      )}
    </Section>
  );
}
