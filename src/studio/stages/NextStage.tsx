import { ArrowRight } from 'lucide-react';
import { Button } from '../ui/Button';
import { type Stage, useWorkspace } from '../workspace';

const INVITATIONS = {
  learn: 'Next: let Pinbox learn the boxes',
  review: 'Next: review the doubtful ones',
  train: 'Next: train a detector',
  export: 'Next: export',
};

export function NextStage({ stage, primary }: { stage: Exclude<Stage, 'click'>; primary?: boolean }) {
  return (
    <div className="stack stage-next">
      <Button variant={primary ? 'primary' : 'normal'} onPress={() => useWorkspace.setState({ stage })}>
        {INVITATIONS[stage]}
        <ArrowRight aria-hidden />
      </Button>
    </div>
  );
}
