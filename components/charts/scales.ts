import { getNiceTickValues } from 'recharts';

/** Spread into a numeric axis. */
export interface Scale {
  scale: 'linear' | 'log' | 'symlog';
  domain: [number, number];
  ticks: number[];
}

/** Round ticks within a domain that fits the values closely. */
export function linearScale(values: readonly number[], tickCount = 6): Scale {
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const widening = least < most ? 0 : Math.abs(most) / 10 || 1;
  const [low, high] = [least - widening, most + widening];
  const margin = 0.04 * (high - low);
  const domain: Scale['domain'] = [low - margin, high + margin];
  const ticks = getNiceTickValues([low, high], tickCount, true, 'snap125');
  const inside = ticks.filter((tick) => tick >= domain[0] && tick <= domain[1]);
  if (inside.length >= 3) return { scale: 'linear', domain, ticks: inside };
  const last = ticks.findIndex((tick) => tick >= high);
  const covering = ticks.slice(
    Math.max(
      0,
      ticks.findLastIndex((tick) => tick <= low),
    ),
    last < 0 ? undefined : last + 1,
  );
  return {
    scale: 'linear',
    domain: [Math.min(domain[0], ...covering), Math.max(domain[1], ...covering)],
    ticks: covering,
  };
}

/** For positive values. Ticks fall on powers of ten, and on 2 and 5 too where the range is short. */
export function logScale(values: readonly number[]): Scale {
  const domain: Scale['domain'] = [Math.min(...values) / 1.3, Math.max(...values) * 1.3];
  const steps = domain[1] / domain[0] > 300 ? [1] : [1, 2, 5];
  const ticks = [];
  for (let power = Math.floor(Math.log10(domain[0])); 10 ** power <= domain[1]; power++) {
    ticks.push(...steps.map((step) => Number(`${step}e${power}`)));
  }
  return { scale: 'log', domain, ticks: ticks.filter((tick) => tick >= domain[0] && tick <= domain[1]) };
}

/** For long tails among values that are not all positive: logarithmic in 1 + |value|, on either side of zero. */
export function symlogScale(values: readonly number[]): Scale {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const domain: Scale['domain'] = [low - 0.3 * (1 + Math.abs(low)), high + 0.3 * (1 + Math.abs(high))];
  const powers = Array.from({ length: 10 }, (_, power) => 10 ** power);
  const ticks = [...powers.map((tick) => -tick).reverse(), 0, ...powers];
  return { scale: 'symlog', domain, ticks: ticks.filter((tick) => tick >= domain[0] && tick <= domain[1]) };
}
