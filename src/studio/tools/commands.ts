import { Crosshair, Diamond, LandPlot, type LucideIcon, MousePointer2, Square } from 'lucide-react';
import type { Command } from '../commands/command';
import { select, type ToolName, useWorkspace } from '../workspace';

export const TOOL_HINTS: Record<ToolName, string> = {
  select: 'Click or drag to select. Q and E turn, arrows nudge.',
  click: 'Click each object once, near its middle. Drag to pan.',
  box: 'Drag along one side of the object, or click both its ends.',
  upright: 'Drag from one corner to the opposite one.',
  area: 'Drag round ground where every object is marked.',
};

function chooseTool(tool: ToolName): void {
  // Areas and objects are never selected together.
  if ((tool === 'area') !== (useWorkspace.getState().tool === 'area')) select([]);
  useWorkspace.setState({ tool });
}

const toolCommand = (tool: ToolName, label: string, icon: LucideIcon, key: string) =>
  ({
    label,
    icon,
    keys: [key],
    active: () => useWorkspace.getState().tool === tool,
    run: () => chooseTool(tool),
  }) satisfies Command;

export const drawArea = toolCommand('area', 'Draw a finished area', LandPlot, 'g');

export const TOOL_COMMANDS = [
  toolCommand('select', 'Select', MousePointer2, 'v'),
  toolCommand('click', 'Click objects', Crosshair, 'c'),
  toolCommand('box', 'Oriented box', Diamond, 'b'),
  toolCommand('upright', 'Upright box', Square, 'u'),
  drawArea,
];
