import { RotateCw, ScanSearch } from 'lucide-react';
import { notify, reportFailure } from '../notices';
import { useChoices } from '../runs/choices';
import { resumeDetection, startDetection } from '../runs/detection';
import type { Model } from '../runs/models';
import { useRun } from '../runs/run';
import { setUnfinished, useUnfinished } from '../runs/unfinished';
import { Button } from '../ui/Button';
import { Note } from '../ui/Note';
import { Section } from '../ui/Section';
import { Select } from '../ui/Select';
import { counted } from '../ui/words';
import { openImage } from '../workspace';
import { announceSearch } from './announce-search';
import { partsToSearch, SCOPES, usePartsToSearch, useScope } from './search-scope';
import { showTrainingTab } from './training-tab';
import { useDetectionEstimate } from './use-detection-estimate';

function follow(detection: Promise<boolean>): void {
  showTrainingTab('images');
  detection.then((completed) => completed && announceSearch(), reportFailure);
}

function Estimate({ detector }: { detector: Model }) {
  const estimate = useDetectionEstimate(detector, usePartsToSearch());
  if (!estimate) return null;
  return (
    <p className="small muted" role="status">
      {estimate}
    </p>
  );
}

export function Detect({ detector }: { detector: Model }) {
  const { scope } = useScope();
  const busy = useRun((run) => !!run);
  const { detect: unfinished, detectCursor: cursor } = useUnfinished();

  function start() {
    const parts = partsToSearch();
    const text =
      scope === 'area' ? 'Select an area first: press G, and click one.' : 'There is nothing to search there.';
    if (!parts.length) return notify({ tone: 'info', text });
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
          <Select
            label="Where to look"
            hideLabel
            options={SCOPES}
            value={scope}
            onChange={(scope) => useScope.setState({ scope })}
          />
          <Estimate detector={detector} />
          <Button variant="primary" icon={ScanSearch} isDisabled={busy} onPress={start}>
            Detect
          </Button>
        </>
      )}
    </Section>
  );
}
