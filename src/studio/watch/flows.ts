/** The transport plan as something to draw. A plan is n × n, row by row: from teacher cell i to student cell j. */
import TinyQueue from 'tinyqueue';

export interface Flow {
  from: number;
  to: number;
  mass: number;
}

export interface PlanSummary {
  /** The strongest net flows, strongest first. */
  flows: Flow[];
  /** Per cell, the teacher's mass less the student's: positive where the student sees too little. */
  surplus: Float32Array;
  largest: number;
}

/**
 * Sinkhorn's plan is blurred: most mass stays put or is swapped evenly between neighbours. Only the net flow,
 * P_ij − P_ji, shows where the student disagrees with the teacher.
 */
export function summarisePlan(plan: Float32Array, n: number, mostFlows: number): PlanSummary {
  const strongest = new TinyQueue<Flow>([], (a, b) => a.mass - b.mass);
  const surplus = new Float32Array(n);
  let largest = 0;
  let floor = 0;
  for (let i = 0; i < n; i++) {
    for (let j = i; j < n; j++) {
      const there = plan[i * n + j];
      const back = plan[j * n + i];
      const net = there - back;
      largest = Math.max(largest, there, back);
      surplus[i] += net;
      surplus[j] -= net;
      if (Math.abs(net) <= floor) continue;
      strongest.push(net > 0 ? { from: i, to: j, mass: net } : { from: j, to: i, mass: -net });
      if (strongest.length > mostFlows) floor = strongest.pop()?.mass ?? 0;
    }
  }
  return { flows: strongest.data.toSorted((a, b) => b.mass - a.mass), surplus, largest };
}

/** Where one teacher cell's mass goes, strongest first, without what stays in place. */
export const flowsFrom = (plan: Float32Array, n: number, from: number, mostFlows: number): Flow[] =>
  Array.from(plan.subarray(from * n, (from + 1) * n), (mass, to) => ({ from, to, mass }))
    .filter(({ to, mass }) => to !== from && mass > 0)
    .sort((a, b) => b.mass - a.mass)
    .slice(0, mostFlows);
