import '@fontsource-variable/inter';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { listenForKeys } from './commands/keyboard';
import { startGuessing } from './guessing/guessing';
import { startRuns } from './runs/start';
import { openStorage } from './storage/storage';
import { followSystemTheme } from './ui/theme';
import { followProject } from './workspace';

followSystemTheme();
followProject();
listenForKeys();
startGuessing();
startRuns();
void openStorage();

createRoot(document.getElementById('root') as HTMLElement).render(<App />);
