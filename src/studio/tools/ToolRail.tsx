import { Adjustments } from '../canvas/Adjustments';
import { fit, VIEW_COMMANDS, zoomIn, zoomOut } from '../canvas/commands';
import { CommandIcon } from '../commands/CommandButton';
import { useCommands } from '../commands/registry';
import { TOOL_COMMANDS } from './commands';

export function ToolRail() {
  useCommands('Tools', TOOL_COMMANDS);
  useCommands('View', VIEW_COMMANDS);

  return (
    <div className="floating tool-rail" role="group" aria-label="Tools">
      {TOOL_COMMANDS.map((command) => (
        <CommandIcon key={command.label} command={command} tipSide="right" />
      ))}
      <hr />
      {[zoomIn, zoomOut, fit].map((command) => (
        <CommandIcon key={command.label} command={command} tipSide="right" />
      ))}
      <Adjustments />
    </div>
  );
}
