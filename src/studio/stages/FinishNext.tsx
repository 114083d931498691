import { useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { boxFromRect } from '../../geometry/box';
import { added, newId } from '../../project/edit';
import { isScene } from '../../project/ground';
import { showRect } from '../canvas/view';
import { Crop } from '../review/Crop';
import { commit, currentProject } from '../session';
import { studioImagery } from '../tiles/imagery';
import { Section } from '../ui/Section';
import { select, useWorkspace } from '../workspace';
import { type Proposal, proposeGround } from './proposals';
import { useCensus } from './use-census';

/** A patch of a scene becomes an area, not yet finished, so that the user sees where it ends. */
function goTo({ image, rect }: Proposal): void {
  showRect(image.id, rect);
  useWorkspace.setState({ stage: 'click' });
  if (!isScene(image)) return;
  const drawn = currentProject()
    .onImage('area', image.id)
    .find((area) => area.rect.x === rect.x && area.rect.y === rect.y);
  const id = drawn?.id ?? newId();
  if (!drawn) commit([added({ kind: 'area', id, imageId: image.id, rect, finished: [], heldOut: false })]);
  select([id]);
}

function ProposalButton({ proposal }: { proposal: Proposal }) {
  const { image, rect, plain } = proposal;
  const side = Math.min(rect.width, rect.height);
  return (
    <Button className="proposal" onPress={() => goTo(proposal)}>
      <Crop label={image.name} imageId={image.id} frame={{ ...boxFromRect(rect), w: side, h: side }} resolution={88} />
      <span className="small muted">{plain ? 'Plain ground' : 'Unlike the rest'}</span>
    </Button>
  );
}

export function FinishNext() {
  const [proposals, setProposals] = useState<Proposal[]>([]);
  const ground = useCensus(({ images, finished, heldOut }) => `${images} ${finished} ${heldOut}`);
  useEffect(() => {
    const canceller = new AbortController();
    const { signal } = canceller;
    void proposeGround(currentProject(), studioImagery, signal).then((found) => signal.aborted || setProposals(found));
    return () => canceller.abort();
  }, [ground]);

  if (!proposals.length) return null;
  return (
    <Section title="Worth finishing next">
      <div className="proposals">
        {proposals.map((proposal) => (
          <ProposalButton key={`${proposal.image.id} ${proposal.rect.x} ${proposal.rect.y}`} proposal={proposal} />
        ))}
      </div>
      <p className="small muted">Varied ground teaches the most, and empty ground teaches what is not an object.</p>
    </Section>
  );
}
