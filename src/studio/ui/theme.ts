import { create } from 'zustand';

export type Theme = 'light' | 'dark';

const system = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (system.matches ? 'dark' : 'light');

export const useTheme = create<Theme>(systemTheme);

export function setTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

export function followSystemTheme(): void {
  setTheme(systemTheme());
  system.addEventListener('change', () => setTheme(systemTheme()));
}

/** The present value of a token such as `--accent`, for drawing on a canvas. It changes with `useTheme`. */
export const token = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name);
