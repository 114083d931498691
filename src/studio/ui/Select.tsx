import { ChevronDown } from 'lucide-react';
import { Select as AriaSelect, Button, Label, ListBox, ListBoxItem, Popover, SelectValue } from 'react-aria-components';
import type { ChoiceProps } from './field';
import './fields.css';
import './overlays.css';

export function Select<T extends string>({ label, hideLabel, options, value, onChange, isDisabled }: ChoiceProps<T>) {
  return (
    <AriaSelect
      className="field"
      aria-label={hideLabel ? label : undefined}
      value={value ?? null}
      onChange={(key) => onChange(key as T)}
      isDisabled={isDisabled}
      placeholder="Choose…"
    >
      {!hideLabel && <Label className="field-label">{label}</Label>}
      <Button className="row input select">
        <SelectValue className="grow truncate">{({ selectedText }) => selectedText || 'Choose…'}</SelectValue>
        <ChevronDown aria-hidden className="muted" />
      </Button>
      <Popover className="floating" placement="bottom start" offset={4}>
        <ListBox className="menu">
          {options.map((option) => (
            <ListBoxItem key={option.value} id={option.value} textValue={option.label} className="menu-item option">
              <div className="truncate">{option.label}</div>
              {option.about && <div className="muted small">{option.about}</div>}
            </ListBoxItem>
          ))}
        </ListBox>
      </Popover>
    </AriaSelect>
  );
}
