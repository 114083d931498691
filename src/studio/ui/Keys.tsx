import './keys.css';

const onMac = navigator.userAgent.includes('Mac');

const KEY_NAMES = new Map([
  ['$mod', onMac ? '⌘' : 'Ctrl'],
  ['ArrowLeft', '←'],
  ['ArrowRight', '→'],
  ['ArrowUp', '↑'],
  ['ArrowDown', '↓'],
  ['Escape', 'Esc'],
  ['Delete', 'Del'],
  ['PageUp', 'PgUp'],
  ['PageDown', 'PgDn'],
]);

const nameOf = (key: string) => KEY_NAMES.get(key) ?? (key.length === 1 ? key.toUpperCase() : key.replace('Digit', ''));

/** A binding such as `$mod+Shift+z`, as key caps. */
export function Keys({ binding, ...props }: { binding: string; 'aria-hidden'?: boolean }) {
  return (
    <span className="keys" {...props}>
      {binding.split(/\b\+/).map((key) => (
        <kbd key={key}>{nameOf(key)}</kbd>
      ))}
    </span>
  );
}
