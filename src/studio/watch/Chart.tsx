import { useEffect, useRef } from 'react';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { token, useTheme } from '../ui/theme';
import { useSize } from './use-size';

interface ChartProps {
  label: string;
  /** Rising. */
  x: number[];
  y: (number | undefined)[];
  height: number;
  /** For shares: both ends of an axis are fixed at 0 and 1. */
  unitAxes?: 'y' | 'xy';
}

function optionsFor(unitAxes: ChartProps['unitAxes']): Omit<uPlot.Options, 'width' | 'height'> {
  const axis = {
    stroke: token('--text-muted'),
    font: `10px ${token('--font')}`,
    grid: { stroke: token('--border'), width: 1 },
    ticks: { show: false },
    gap: 3,
  };
  const unit = { range: [0, 1] as [number, number] };
  return {
    legend: { show: false },
    cursor: { show: false },
    padding: [6, 12, 0, 0],
    scales: { x: { time: false, ...(unitAxes === 'xy' && unit) }, y: unitAxes ? unit : {} },
    axes: [
      { ...axis, size: 18, space: 44 },
      { ...axis, size: 36, space: 20 },
    ],
    series: [{}, { stroke: token('--accent'), width: 1.5, points: { show: (plot) => plot.data[0].length < 8 } }],
  };
}

/** One line. */
export function Chart({ label, x, y, height, unitAxes }: ChartProps) {
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(undefined);
  const { width } = useSize(frame);
  const theme = useTheme();

  useEffect(() => {
    if (!frame.current || !width) return;
    const made = (plot.current = new uPlot({ ...optionsFor(unitAxes), width, height }, [[], []], frame.current));
    return () => made.destroy();
  }, [width, height, unitAxes, theme]);

  useEffect(() => plot.current?.setData([x, y.map((value) => value ?? null)]));

  return <div ref={frame} role="img" aria-label={label} style={{ height, contain: 'strict' }} />;
}
