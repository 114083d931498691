import { useEffect, useState } from 'react';
import { Banner } from './Banner';

/** Installs the service worker that `vite.config.ts` builds, and tells when a newer version stands waiting. */
async function keepOffline(onUpdate: () => void): Promise<void> {
  const registration = await navigator.serviceWorker.register('./sw.js');
  const check = () => registration.waiting && registration.active && onUpdate();
  const follow = () => registration.installing?.addEventListener('statechange', check);
  registration.addEventListener('updatefound', follow);
  follow();
  check();
}

export function UpdateBanner() {
  const [shown, setShown] = useState(false);
  useEffect(() => {
    // Where service workers are forbidden, as in some private windows, the studio works for as long as it is online.
    if (import.meta.env.PROD) keepOffline(() => setShown(true)).catch(() => undefined);
  }, []);
  return (
    shown && (
      <Banner tone="info" onDismiss={() => setShown(false)}>
        A new version of Pinbox is ready. It starts once you have closed all Pinbox tabs and opened one again.
      </Banner>
    )
  );
}
