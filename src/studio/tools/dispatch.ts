import { type ToolName, useWorkspace } from '../workspace';
import { areaTool } from './area';
import { boxTool, uprightTool } from './box';
import { clickTool } from './click';
import { panning } from './drags';
import { type Gesture, type Pointer, type Step, useGesture } from './gesture';
import { selectTool } from './select';

/** What a press starts, with each tool. */
const TOOLS: Record<ToolName, (pointer: Pointer) => Gesture> = {
  select: selectTool,
  click: clickTool,
  box: boxTool,
  upright: uprightTool,
  area: areaTool,
};

function take(step: Step | undefined, pointer: Pointer): void {
  if (step) useGesture.setState({ gesture: step(pointer) ?? undefined });
}

export function pointerDown(pointer: Pointer, tool = useWorkspace.getState().tool): void {
  const { gesture } = useGesture.getState();
  take(gesture ? gesture.down : TOOLS[tool], pointer);
}

export const pointerMove = (pointer: Pointer): void => take(useGesture.getState().gesture?.move, pointer);

export const pointerUp = (pointer: Pointer): void => take(useGesture.getState().gesture?.up, pointer);

/** Pans until the pointer is let go, and then goes on with a half-drawn box. */
export const startPan = (pointer: Pointer): void =>
  take((from) => panning(from, useGesture.getState().gesture), pointer);
