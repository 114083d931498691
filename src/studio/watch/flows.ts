/** The transport plan as something to draw. A plan is n × n, row by row: from teacher cell i to student cell j. */
import { distance, type Point } from '../../geometry/point';

export interface Flow {
  from: number;
  to: number;
  mass: number;
}

export interface PlanSummary {
  /** From each cell, the net flow that does the most work, mass times distance. Heaviest first. */
  flows: Flow[];
  /** Per cell, the teacher's mass less the student's: positive where the student sees too little. */
  surplus: Float32Array;
  largest: number;
}

const heaviestFirst = (flows: Flow[]) => flows.filter(({ mass }) => mass > 0).sort((a, b) => b.mass - a.mass);

/**
 * Sinkhorn's plan is blurred: most mass stays put or is swapped evenly between neighbours. Only the net flow,
 * P_ij − P_ji, shows where the student disagrees with the teacher.
 */
export function summarisePlan(plan: Float32Array, cells: readonly Point[]): PlanSummary {
  const n = cells.length;
  const surplus = new Float32Array(n);
  let largest = 0;
  const flows = cells.map((cell, from) => {
    let best = { to: from, mass: 0, work: 0 };
    for (let to = 0; to < n; to++) {
      const mass = plan[from * n + to] - plan[to * n + from];
      const work = mass > 0 ? mass * distance(cell, cells[to]) : 0;
      if (work > best.work) best = { to, mass, work };
      surplus[from] += mass;
      largest = Math.max(largest, plan[from * n + to]);
    }
    return { from, to: best.to, mass: best.mass };
  });
  return { flows: heaviestFirst(flows), surplus, largest };
}

/** Where one teacher cell's mass goes, heaviest first, without what stays in place. */
export const flowsFrom = (plan: Float32Array, n: number, from: number): Flow[] =>
  heaviestFirst(Array.from(plan.subarray(from * n, (from + 1) * n), (mass, to) => ({ from, to, mass }))).filter(
    ({ to }) => to !== from,
  );
