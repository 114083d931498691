import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps as AriaProps, Tooltip, TooltipTrigger } from 'react-aria-components';
import './button.css';
import { Keys } from './Keys';

export interface ButtonProps extends Omit<AriaProps, 'children' | 'className'> {
  /** Use `primary` once in a view, for the next step. */
  variant?: 'primary' | 'normal' | 'quiet' | 'danger';
  icon?: LucideIcon;
  className?: string;
  children?: ReactNode;
}

export function Button({ variant = 'normal', icon: Icon, className = '', children, ...props }: ButtonProps) {
  return (
    <AriaButton {...props} className={`button button-${variant} ${className}`}>
      {Icon && <Icon aria-hidden />}
      {children}
    </AriaButton>
  );
}

export interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  /** The button's name, and its tooltip. */
  label: string;
  /** A key binding to show in the tooltip. */
  binding?: string;
  tipSide?: 'top' | 'right' | 'bottom' | 'left';
}

export function IconButton({ label, binding, tipSide = 'bottom', className = '', ...props }: IconButtonProps) {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      <Button variant="quiet" aria-label={label} {...props} className={`button-icon ${className}`} />
      <Tooltip className="tooltip floating row" placement={tipSide} offset={8}>
        {label}
        {binding && <Keys binding={binding} />}
      </Tooltip>
    </TooltipTrigger>
  );
}
