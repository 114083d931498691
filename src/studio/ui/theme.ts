import { create } from 'zustand';

export type Theme = 'light' | 'dark';

const STORAGE_KEY = 'pinbox/1/theme';

export const useTheme = create<Theme>(() => 'light');

function showTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

export function chooseTheme(theme: Theme): void {
  showTheme(theme);
  localStorage.setItem(STORAGE_KEY, theme);
}

/** The system decides until the user has chosen. */
export function followSystemTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const follow = () => {
    // Where site data is blocked, reading local storage throws.
    const chosen = navigator.cookieEnabled && localStorage.getItem(STORAGE_KEY);
    showTheme((chosen ? chosen === 'dark' : system.matches) ? 'dark' : 'light');
  };
  system.addEventListener('change', follow);
  follow();
}

/** The present value of a token such as `--accent`, for drawing on a canvas. It changes with `useTheme`. */
export const token = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name);
