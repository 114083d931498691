import { Slider as AriaSlider, Label, SliderOutput, SliderThumb, SliderTrack } from 'react-aria-components';
import type { FieldProps } from './field';
import './fields.css';

interface SliderProps extends Omit<FieldProps<number>, 'hideLabel'> {
  min: number;
  max: number;
  step: number;
  formatOptions?: Intl.NumberFormatOptions;
}

export function Slider({ label, min, max, ...props }: SliderProps) {
  return (
    <AriaSlider {...props} className="field" minValue={min} maxValue={max}>
      <div className="row">
        <Label className="field-label grow truncate">{label}</Label>
        <SliderOutput className="small numeric" />
      </div>
      <SliderTrack className="slider-track">
        <SliderThumb className="slider-thumb" />
      </SliderTrack>
    </AriaSlider>
  );
}
