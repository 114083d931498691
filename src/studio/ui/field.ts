/** What every control takes. */
export interface FieldProps<T> {
  label: string;
  /** The label still names the control for screen readers. */
  hideLabel?: boolean;
  value: T;
  onChange: (value: T) => void;
  isDisabled?: boolean;
}

export interface Option<T extends string> {
  value: T;
  label: string;
  /** A line of explanation. */
  about?: string;
}

export interface ChoiceProps<T extends string> extends Omit<FieldProps<T>, 'value'> {
  value: T | undefined;
  options: readonly Option<T>[];
}
