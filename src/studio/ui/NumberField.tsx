import { NumberField as AriaField, Input, Label } from 'react-aria-components';
import type { FieldProps } from './field';
import './fields.css';

interface NumberFieldProps extends FieldProps<number> {
  min?: number;
  max?: number;
  step?: number;
  placeholder?: string;
}

/** An empty field is NaN. */
export function NumberField({ label, hideLabel, min, max, placeholder, ...props }: NumberFieldProps) {
  return (
    <AriaField
      {...props}
      className="field"
      aria-label={hideLabel ? label : undefined}
      minValue={min}
      maxValue={max}
      formatOptions={{ useGrouping: false, maximumFractionDigits: 8 }}
    >
      {!hideLabel && <Label className="field-label">{label}</Label>}
      <Input className="input numeric" placeholder={placeholder} />
    </AriaField>
  );
}
