import { memo, useState } from 'react';
import type { TeacherView } from '../../jobs/events';
import { useRun } from '../runs/run';
import { useSeen, useWatch } from '../runs/watching';
import { Note } from '../ui/Note';
import { Switch } from '../ui/Switch';
import { TeacherAndStudent } from './TeacherAndStudent';
import { TransportPlan } from './TransportPlan';
import './watch.css';

const WAITING =
  'The detector first learns from the finished images alone. The teacher’s labels and the transport plan appear here once it starts on the unlabelled ones.';

const Step = memo(function Step({ step, view }: { step: number; view: TeacherView }) {
  return (
    <div className="live">
      <h2 className="numeric live-words">Transport plan at step {step}</h2>
      <TransportPlan view={view} />
      <TeacherAndStudent view={view} />
      <p className="small muted live-words">
        <strong>Teacher and student.</strong> The teacher, a running average of the student, labels unmarked ground, and
        the student must match it on a recoloured copy at sampled cells (SIDS), most where their angles differ (GAW);
        unlike in the paper, less sure boxes count, and that weight is capped and fades on background.
      </p>
      <p className="small muted live-words">
        <strong>Transport.</strong> The cheapest way to move the teacher’s scores onto the student’s pulls the student
        towards the teacher’s layout (NGC); unlike the authors’ code, Pinbox by default solves it sharply and removes
        its bias, so that the pull is zero when the two agree.
      </p>
    </div>
  );
});

/** SOOD++ at work, from the tensors of the running step. */
export function LiveTraining() {
  const { teacher, firstTeacher } = useSeen();
  const [showFirst, setShowFirst] = useState(false);
  const training = useRun((run) => run?.job === 'train');
  useWatch({ teacher: true });
  if (!teacher || !firstTeacher)
    return <Note>{training ? WAITING : 'Press “Train detector”, and watch it learn here.'}</Note>;
  return (
    <>
      <div className="live-before">
        <Switch label={`Before (step ${firstTeacher.step})`} value={showFirst} onChange={setShowFirst} />
      </div>
      <Step {...(showFirst ? firstTeacher : teacher)} />
    </>
  );
}
