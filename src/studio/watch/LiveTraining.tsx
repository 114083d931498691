import { memo, useState } from 'react';
import type { TeacherView } from '../../jobs/events';
import { useRun } from '../runs/run';
import { useSeen, useWatch } from '../runs/watching';
import { Note } from '../ui/Note';
import { Switch } from '../ui/Switch';
import { EveryLoss } from './Curves';
import { TeacherAndStudent } from './TeacherAndStudent';
import { TransportPlan } from './TransportPlan';
import './watch.css';

const WAITING =
  'The detector first learns from the finished ground alone. The teacher’s labels and the transport plan appear here once it starts on the rest.';

const Step = memo(function Step({ step, view }: { step: number; view: TeacherView }) {
  return (
    <div className="live">
      <h2 className="numeric live-title">Unlabelled crops at step {step}</h2>
      <TeacherAndStudent view={view} />
      <TransportPlan view={view} />
      <div className="stack small muted live-words">
        <p>
          <strong>Teacher and student.</strong> The teacher, a running average of the student, labels unmarked ground,
          and the student must match it on a turned and recoloured copy at sampled cells (SIDS), most where their angles
          differ (GAW); unlike in the paper, less sure boxes count, and that weight is capped and fades on background.
        </p>
        <p>
          <strong>Transport.</strong> The cheapest way to move the teacher’s scores onto the student’s pulls the student
          towards the teacher’s layout (NGC); unlike the authors’ code, Pinbox by default solves it sharply and removes
          its bias, so that the pull is zero when the two agree.
        </p>
      </div>
    </div>
  );
});

function BurnIn() {
  const trace = useRun((run) => run?.trace);
  return (
    <section className="stack">
      <Note>{WAITING}</Note>
      {trace && <EveryLoss trace={trace} />}
    </section>
  );
}

/** SOOD++ at work, from the tensors of the running step. */
export function LiveTraining() {
  const { teacher, firstTeacher } = useSeen();
  const [showFirst, setShowFirst] = useState(false);
  const begun = !!teacher && !!firstTeacher;
  const training = useRun((run) => run?.job === 'train');
  useWatch({ teacher: true });
  if (!begun) return training ? <BurnIn /> : <Note>Press “Train detector”, and watch it learn here.</Note>;
  return (
    <>
      <div className="live-before">
        <Switch label={`Before (step ${firstTeacher.step})`} value={showFirst} onChange={setShowFirst} />
      </div>
      <Step {...(showFirst ? firstTeacher : teacher)} />
    </>
  );
}
