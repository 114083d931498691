import { useAccess } from '../storage/open-project';

export function StartupChecks() {
  const access = useAccess();
  return access.state === 'failed' && <p role="alert">{access.reason}</p>;
}
