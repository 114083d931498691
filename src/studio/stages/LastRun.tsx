import { Download } from 'lucide-react';
import { download } from '../download';
import type { PastRun } from '../runs/models';
import { Button } from '../ui/Button';
import { counted } from '../ui/words';
import { MainCurves } from '../watch/Curves';
import { methodName } from './methods';
import { describeBackend } from './RunMonitor';

export function describeRun({ info, backend, fileName }: PastRun): string {
  const origin = fileName ? `, from ${fileName}` : backend ? ` on ${describeBackend(backend)}` : '';
  return `${methodName(info.method)}, ${counted(info.steps, 'step')}${origin}`;
}

function downloadTrace({ info, backend, plan, losses, heldOut, scores }: PastRun): void {
  const text = JSON.stringify({ version: 1, info, backend, plan, losses, heldOut, scores });
  download(`pinbox-${info.kind}-trace.json`, new Blob([text], { type: 'application/json' }));
}

/** How the model in use was trained. */
export function LastRun({ run }: { run: PastRun }) {
  return (
    <>
      <p className="small muted">{describeRun(run)}</p>
      {run.losses.length > 0 && (
        <>
          <MainCurves trace={run} />
          <Button variant="quiet" icon={Download} onPress={() => downloadTrace(run)}>
            Download the trace
          </Button>
        </>
      )}
    </>
  );
}
