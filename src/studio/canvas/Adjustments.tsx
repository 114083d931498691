import { Contrast } from 'lucide-react';
import { Button, IconButton } from '../ui/Button';
import { Popover } from '../ui/Popover';
import { Slider } from '../ui/Slider';
import { useView } from './view';

const RANGE = { min: 0.25, max: 3, step: 0.05, formatOptions: { style: 'percent' } } as const;
const LABEL = 'Brightness and contrast';

function Sliders() {
  const { brightness, contrast } = useView();
  return (
    <>
      <Slider
        {...RANGE}
        label="Brightness"
        value={brightness}
        onChange={(brightness) => useView.setState({ brightness })}
      />
      <Slider {...RANGE} label="Contrast" value={contrast} onChange={(contrast) => useView.setState({ contrast })} />
      <div className="row">
        <span className="grow muted small">Changes the view only.</span>
        <Button onPress={() => useView.setState({ brightness: 1, contrast: 1 })}>Reset</Button>
      </div>
    </>
  );
}

export function Adjustments() {
  return (
    <Popover label={LABEL} placement="right" trigger={<IconButton icon={Contrast} label={LABEL} tipSide="right" />}>
      <Sliders />
    </Popover>
  );
}
