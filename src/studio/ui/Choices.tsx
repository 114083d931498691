import { Label, RadioButton, RadioField, RadioGroup } from 'react-aria-components';
import type { ChoiceProps } from './field';
import './fields.css';

function Choices<T extends string>({ look, ...props }: ChoiceProps<T> & { look: 'radios' | 'segments' }) {
  const { label, hideLabel, options, value, onChange, isDisabled } = props;
  return (
    <RadioGroup
      className="field"
      aria-label={hideLabel ? label : undefined}
      orientation={look === 'segments' ? 'horizontal' : 'vertical'}
      value={value ?? null}
      onChange={(next) => onChange(next as T)}
      isDisabled={isDisabled}
    >
      {!hideLabel && <Label className="field-label">{label}</Label>}
      <div className={look}>
        {options.map((option) => (
          <RadioField key={option.value} value={option.value}>
            <RadioButton className="choice">
              <span>
                {option.label}
                {option.about && <span className="muted small choice-about">{option.about}</span>}
              </span>
            </RadioButton>
          </RadioField>
        ))}
      </div>
    </RadioGroup>
  );
}

/** One of a few choices, each on its own line. */
export const Radios = <T extends string>(props: ChoiceProps<T>) => <Choices {...props} look="radios" />;

/** One of a few short choices, side by side. */
export const Segmented = <T extends string>(props: ChoiceProps<T>) => <Choices {...props} look="segments" />;
