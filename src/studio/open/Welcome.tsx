import { FolderOpen, Images, Sparkles } from 'lucide-react';
import { Button } from '../ui/Button';
import { canPickHandles, pickHandles } from './chosen-files';
import { chooseFiles, chooseFolder } from './FileInputs';
import './open.css';
import { openFiles, openSample } from './opening';
import { useOpening } from './progress';

/** Where the boats of the drawing lie: x, y, and the turn in degrees. */
const BOATS = [
  [62, 58, -28],
  [170, 52, 18],
  [278, 58, -14],
];

/** A click, its first box, and a box that fits. */
function Drawing() {
  return (
    <svg className="welcome-drawing" viewBox="0 0 340 112" aria-hidden>
      {BOATS.map(([x, y, turn], step) => (
        <g key={x} transform={`translate(${x} ${y}) rotate(${turn})`}>
          <path className="welcome-hull" d="M-34-11Q14-16 36 0Q14 16-34 11Z" />
          <rect className="welcome-cabin" x={-16} y={-6} width={26} height={12} rx={3} />
          {step === 1 && (
            <rect className="welcome-guess" x={-42} y={-20} width={84} height={40} transform="rotate(9)" />
          )}
          {step === 2 && <rect className="welcome-box" x={-36} y={-14} width={73} height={28} />}
          <circle className="welcome-click" r={3.5} />
        </g>
      ))}
    </svg>
  );
}

/** Stands in for the canvas while the project has no images. */
export function Welcome() {
  const busy = useOpening(Boolean);
  return (
    <div className="welcome">
      <div className="stack welcome-card">
        <Drawing />
        <h1>Click each object once</h1>
        <p className="muted welcome-lead">
          Pinbox turns your clicks into oriented boxes, and the boxes into a detector. It all runs in this tab, and
          nothing is uploaded.
        </p>
        <div className="row welcome-actions">
          <Button variant="primary" icon={Sparkles} onPress={openSample} isDisabled={busy}>
            Try the sample
          </Button>
          <Button icon={Images} onPress={chooseFiles}>
            Open files
          </Button>
          <Button icon={FolderOpen} onPress={chooseFolder}>
            Open a folder
          </Button>
        </div>
        <p className="muted small">
          Or drop them here: JPEG, PNG, WebP, BMP, GeoTIFF or a zip, with any labels that you have.
        </p>
        {canPickHandles && (
          <Button variant="quiet" className="small" onPress={() => openFiles(pickHandles())}>
            Open a huge image without copying it
          </Button>
        )}
      </div>
    </div>
  );
}
