import { lazy, Suspense } from 'react';
import { ClassList } from './classes/ClassList';
import { FinishDialog } from './images/FinishDialog';
import { ImageList } from './images/ImageList';
import { ImportDialog } from './import/ImportDialog';
import { Welcome } from './open/Welcome';
import { SelectionPanel } from './selection/SelectionPanel';
import { useProjectValue, useSession } from './session';
import { Contained } from './shell/Contained';
import { Notices } from './shell/Notices';
import './shell/shell.css';
import { TopBar } from './shell/TopBar';
import { StagePanel } from './stages/StagePanel';
import { StageView } from './stages/StageView';
import { StartupChecks } from './startup/StartupChecks';
import { useWorkspace } from './workspace';

// Konva stays out of the first screen.
const Editor = lazy(async () => ({ default: (await import('./canvas/Editor')).Editor }));

function Workbench() {
  const covered = useWorkspace((workspace) => workspace.covered);
  return (
    <main className="workbench">
      <div className="workbench-centre">
        {!covered && <ImageList />}
        <div className="workbench-editor">
          <Contained>
            <Suspense>{!covered && <Editor />}</Suspense>
          </Contained>
        </div>
        <Contained>
          <StageView />
        </Contained>
      </div>
      <div className="workbench-side">
        <section className="workbench-stage" aria-label="This stage" tabIndex={0}>
          <Contained>
            <StagePanel />
          </Contained>
        </section>
        {!covered && <SelectionPanel />}
        {!covered && <ClassList />}
      </div>
    </main>
  );
}

export function App() {
  const projectId = useSession((session) => session.id);
  const hasImages = useProjectValue((project) => project.count('image') > 0);
  return (
    <div className="app">
      <TopBar showStages={hasImages} />
      <StartupChecks />
      {hasImages ? <Workbench key={projectId} /> : <main className="app-empty">{projectId && <Welcome />}</main>}
      <ImportDialog />
      <FinishDialog />
      <Notices />
    </div>
  );
}
