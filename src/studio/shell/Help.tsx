import { LOOKS } from '../canvas/looks';
import type { Command } from '../commands/command';
import { useCommandGroups } from '../commands/registry';
import { Dialog } from '../ui/Dialog';
import { Keys } from '../ui/Keys';

const POINTER = [
  ['Zoom', 'Wheel or pinch'],
  ['Pan', 'Middle button or two fingers'],
  ['Select, with any tool', 'Right button'],
  ['Add to the selection', 'Shift'],
];

/** Keys that all need Shift show it once, and a long run, such as the digits, is shown by its ends. */
function KeyList({ keys = [] }: Pick<Command, 'keys'>) {
  const caps = keys.map((key, i) => <Keys key={key} binding={i ? key.replace(/^Shift\+/, '') : key} />);
  if (caps.length > 4) return [caps[0], '…', caps.at(-1)];
  return caps.length === 2 ? [caps[0], '/', caps[1]] : caps;
}

function Legend() {
  return Object.values(LOOKS).map(({ name, width, dash }) => (
    <div key={name} className="row help-line">
      <span className="grow">{name}</span>
      <svg width="40" height="18" aria-hidden>
        {width ? (
          <rect
            x="2"
            y="2"
            width="36"
            height="14"
            fill="none"
            stroke="currentColor"
            strokeWidth={width}
            strokeDasharray={dash.join()}
          />
        ) : (
          <circle cx="20" cy="9" r="3" fill="currentColor" />
        )}
      </svg>
    </div>
  ));
}

export function Help({ onClose }: { onClose: () => void }) {
  const groups = useCommandGroups();
  return (
    <Dialog title="Keys and marks" onClose={onClose} wide>
      <div className="help">
        {groups.map(({ title, commands }) => (
          <section key={title}>
            <h3>{title}</h3>
            {commands
              .filter(({ keys }) => keys)
              .map(({ label, keys }) => (
                <div key={label} className="row help-line">
                  <span className="grow">{label}</span>
                  <KeyList keys={keys} />
                </div>
              ))}
          </section>
        ))}
        <section>
          <h3>Pointer</h3>
          {POINTER.map(([what, how]) => (
            <div key={what} className="row help-line">
              <span className="grow">{what}</span>
              <span className="muted">{how}</span>
            </div>
          ))}
        </section>
        <section>
          <h3>Marks</h3>
          <Legend />
        </section>
      </div>
    </Dialog>
  );
}
