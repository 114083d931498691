import { SwitchButton, SwitchField } from 'react-aria-components';
import type { FieldProps } from './field';
import './fields.css';

export function Switch({ label, value, onChange, isDisabled }: Omit<FieldProps<boolean>, 'hideLabel'>) {
  return (
    <SwitchField isSelected={value} onChange={onChange} isDisabled={isDisabled}>
      <SwitchButton className="row switch">
        <span className="grow">{label}</span>
        <span className="switch-track" />
      </SwitchButton>
    </SwitchField>
  );
}
