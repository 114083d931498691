import { X } from 'lucide-react';
import { useEffect } from 'react';
import { dismiss, type Notice, useNotices } from '../notices';
import { Button } from '../ui/Button';
import { Note } from '../ui/Note';
import { formatCount } from '../ui/words';

const READING_MS = 8000;
const MOST_DETAILS = 500;

function Toast({ notice }: { notice: Notice }) {
  const { tone, text, details = [], action } = notice;
  const passing = tone === 'info' && !details.length && !action;
  useEffect(() => {
    if (!passing) return;
    const timer = setTimeout(() => dismiss(notice), READING_MS);
    return () => clearTimeout(timer);
  }, [notice, passing]);

  return (
    <div className="floating notice" role={tone === 'error' ? 'alert' : 'status'}>
      <Note tone={tone}>
        {text}
        {details.length > 0 && (
          <ul className="notice-details" tabIndex={0}>
            {details.slice(0, MOST_DETAILS).map((line, i) => (
              <li key={i}>{line}</li>
            ))}
            {details.length > MOST_DETAILS && <li>and {formatCount(details.length - MOST_DETAILS)} more</li>}
          </ul>
        )}
      </Note>
      {action && (
        <Button
          onPress={() => {
            dismiss(notice);
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <Button variant="quiet" className="button-icon" icon={X} aria-label="Dismiss" onPress={() => dismiss(notice)} />
    </div>
  );
}

export function Notices() {
  const notices = useNotices();
  return (
    <section className="stack notices" aria-label="Notices" aria-live="polite">
      {notices.map((notice, i) => (
        <Toast key={i} notice={notice} />
      ))}
    </section>
  );
}
