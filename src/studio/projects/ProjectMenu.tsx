import { useSession } from '../session';
import { useCatalogue } from '../storage/catalogue';

export function ProjectMenu() {
  const id = useSession((session) => session.id);
  return <span>{useCatalogue((entries) => entries.find((entry) => entry.id === id)?.name)}</span>;
}
