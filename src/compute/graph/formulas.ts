/** TensorFlow.js's elementwise kernels as WGSL, by kernel name. $0, $1, … are the inputs in TensorFlow.js's order. */

/** Near 0, where 1 + x would round x away, it is the start of the series. */
const log1p = (x: string) => `select(log(1.0 + ${x}), ${x} * (1.0 - ${x} * (0.5 - ${x} / 3.0)), abs(${x}) < 0.01)`;

export const FORMULAS: Record<string, string> = {
  Abs: 'abs($0)',
  Add: '$0 + $1',
  Atan: 'atan($0)',
  // WGSL leaves atan2 undefined where x is 0.
  Atan2: 'select(atan2($0, $1), sign($0) * 1.5707964, $1 == 0.0)',
  Ceil: 'ceil($0)',
  Cos: 'cos($0)',
  Equal: 'f32($0 == $1)',
  Exp: 'exp($0)',
  Floor: 'floor($0)',
  FloorDiv: 'floor($0 / $1)',
  Greater: 'f32($0 > $1)',
  GreaterEqual: 'f32($0 >= $1)',
  Less: 'f32($0 < $1)',
  LessEqual: 'f32($0 <= $1)',
  Log: 'log($0)',
  Log1p: log1p('$0'),
  LogicalAnd: '$0 * $1',
  LogicalNot: '1.0 - $0',
  LogicalOr: 'max($0, $1)',
  Maximum: 'max($0, $1)',
  Minimum: 'min($0, $1)',
  Mod: '$0 - $1 * floor($0 / $1)',
  Multiply: '$0 * $1',
  Neg: '-$0',
  NotEqual: 'f32($0 != $1)',
  // WGSL's pow is undefined for a base that is not positive.
  Pow: 'select(select(pow(abs($0), $1), 0.0, $0 == 0.0) * select(1.0, sign($0), abs($1 % 2.0) == 1.0), 1.0, $1 == 0.0)',
  RealDiv: '$0 / $1',
  Reciprocal: '1.0 / $0',
  // Unlike max, this lets NaN through, so that a run that diverges is noticed.
  Relu: 'select($0, 0.0, $0 < 0.0)',
  Round: 'round($0)',
  Rsqrt: 'inverseSqrt($0)',
  Select: 'select($2, $1, $0 != 0.0)',
  Sigmoid: '1.0 / (1.0 + exp(min(-$0, 80.0)))',
  Sign: 'sign($0)',
  Sin: 'sin($0)',
  Softplus: `max($0, 0.0) + ${log1p('exp(-abs($0))')}`,
  Sqrt: 'sqrt($0)',
  Square: '$0 * $0',
  SquaredDifference: '($0 - $1) * ($0 - $1)',
  Sub: '$0 - $1',
  // Some drivers overflow inside tanh.
  Tanh: 'tanh(clamp($0, -15.0, 15.0))',
};
