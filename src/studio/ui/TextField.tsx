import { TextField as AriaField, type TextFieldProps as AriaProps, Input, Label, Text } from 'react-aria-components';
import type { FieldProps } from './field';
import './fields.css';

interface TextFieldProps extends FieldProps<string>, Pick<AriaProps, 'autoFocus' | 'type' | 'onKeyDown' | 'onBlur'> {
  placeholder?: string;
  /** What is wrong with the value. */
  error?: string;
}

export function TextField({ label, hideLabel, placeholder, error, ...props }: TextFieldProps) {
  return (
    <AriaField
      {...props}
      className="field"
      aria-label={hideLabel ? label : undefined}
      isInvalid={!!error}
      validationBehavior="aria"
    >
      {!hideLabel && <Label className="field-label">{label}</Label>}
      <Input className="input" placeholder={placeholder} autoComplete="off" onFocus={({ target }) => target.select()} />
      {error && (
        <Text slot="errorMessage" className="field-error" role="alert">
          {error}
        </Text>
      )}
    </AriaField>
  );
}
