// A network in the kernel's memory, and its passes over one batch of rows.
import code from '@/lib/generated/kernels/network';
import { loadKernel, roundUp } from '@/lib/kernels/load';

type Step = (...pointersAndSizes: number[]) => number;
type Steps =
  'seedRandom' | 'scatter' | 'shuffle' | 'gather' | 'transpose' | 'multiply' | 'activate' | 'softmax';
type LearningSteps = 'logLoss' | 'subtractLabels' | 'passBack' | 'splitGradient' | 'step';

/** See lib/kernels/assembly/network.ts. */
const kernel = loadKernel<Record<Steps | LearningSteps, Step>>(code);

/** Parameters, gradients, two moments and running averages. */
const COPIES = 5;

export interface Architecture {
  readonly inputs: number;
  /** Units in each hidden layer: multiples of 8. */
  readonly hidden: readonly number[];
  readonly classes: number;
}

export interface Pace {
  dropout: number;
  rate: number;
  /** The rate of the inputs' scales. */
  scaleRate: number;
  decay: number;
  /** How far the running average moves towards the parameters. */
  follow: number;
}

/** The parameters are a scale for each input, then each layer's weights (unit by unit) and biases. Places are in bytes. */
function planLayers({ inputs, hidden, classes }: Architecture, batch: number) {
  const width = roundUp(Math.max(1, inputs), 8);
  let [depth, parameters, values] = [width, width, width * batch];
  const layers = [...hidden, roundUp(classes, 4)].map((units) => {
    const layer = {
      units,
      depth,
      weights: 4 * parameters,
      biases: 4 * (parameters + units * depth),
      input: 4 * (values - depth * batch),
      output: 4 * values,
    };
    parameters += units * (depth + 1);
    values += units * batch;
    depth = units;
    return layer;
  });
  return { width, layers, size: parameters, valueCount: values };
}

/** Room for `rows` rows, which go through the network `batch` at a time: a multiple of 8. */
export function openNetwork(architecture: Architecture, rows: number, batch: number) {
  const { width, layers, size, valueCount } = planLayers(architecture, batch);
  const { run, ...arrays } = kernel.open({
    cells: [Float32Array, rows * width],
    labels: [Int32Array, rows],
    order: [Int32Array, rows + 2 * batch],
    copies: [Float32Array, COPIES * size],
    batchRows: [Float32Array, batch * width],
    batchLabels: [Int32Array, batch],
    values: [Float32Array, valueCount],
    slopes: [Float32Array, valueCount],
    turned: [Float32Array, batch * Math.max(0, ...architecture.hidden)],
  });
  const [cells, labels, order, copies, batchRows, batchLabels, values, slopes, turned] = [
    ...[arrays.cells, arrays.labels, arrays.order, arrays.copies, arrays.batchRows, arrays.batchLabels],
    ...[arrays.values, arrays.slopes, arrays.turned],
  ].map((array) => array.byteOffset);
  const { classes } = architecture;
  const last = layers[layers.length - 1];
  const gradients = copies + 4 * size;
  const averages = copies + 4 * size * (COPIES - 1);

  /** The probabilities of the batch that starts at `order[start]`, by the parameters at `from`. */
  function forward(from: number, start: number, dropout: number): void {
    run.gather(cells, labels, order + 4 * start, batch, width, batchRows, batchLabels);
    run.transpose(batchRows, batch, width, values, from);
    for (const layer of layers) {
      const { units, depth, weights, biases, input, output } = layer;
      run.multiply(
        from + weights,
        4 * depth,
        4,
        values + input,
        values + output,
        units,
        depth,
        batch,
        from + biases,
      );
      if (layer !== last) run.activate(values + output, slopes + output, units * batch, dropout);
    }
    run.softmax(values + last.output, classes, batch);
  }

  /** Each layer's gradients take the place of its values. */
  function backward(): void {
    run.subtractLabels(values + last.output, batchLabels, batch);
    arrays.values.fill(0, last.output / 4 + classes * batch);
    for (let index = layers.length - 1; index >= 0; index--) {
      const { units, depth, weights, biases, input, output } = layers[index];
      run.passBack(
        values + output,
        layers[index] === last ? 0 : slopes + output,
        units,
        batch,
        gradients + biases,
      );
      if (index > 0) run.transpose(values + input, depth, batch, turned, 0);
      const byRow = index > 0 ? turned : batchRows;
      run.multiply(values + output, 4 * batch, 4, byRow, gradients + weights, units, batch, depth, 0);
      if (index > 0)
        run.multiply(copies + weights, 4, 4 * depth, values + output, values + input, depth, units, batch, 0);
      else run.splitGradient(gradients + weights, copies + weights, units, depth, copies, gradients);
    }
  }

  return {
    labels: arrays.labels,
    /** The rows to take batches from. */
    order: arrays.order,
    /** The running average of the parameters, which is what predicts. */
    averages: arrays.copies.subarray(size * (COPIES - 1)),
    /** Class by class, for the latest batch. */
    probabilities: arrays.values.subarray(last.output / 4),

    load(columns: readonly Float64Array[], from: number, to: number, place = 0): void {
      const into = arrays.cells;
      columns.forEach((column, j) => {
        for (let row = from, at = place * width + j; row < to; row++, at += width) into[at] = column[row];
      });
    },

    /** The last layer starts at 0, so the first answers are even. */
    randomise(seed: number): void {
      run.seedRandom(seed);
      arrays.copies.fill(1, 0, width);
      for (const { units, depth, weights, biases } of layers.slice(0, -1)) {
        run.scatter(copies + weights, units * depth, Math.sqrt(3 / depth));
        run.scatter(copies + biases, units, 0.5);
      }
    },

    /** Sets both the parameters and their average. */
    restore(parameters: Float32Array): void {
      arrays.copies.set(parameters);
      arrays.copies.set(parameters, size * (COPIES - 1));
    },

    shuffle: (count: number) => run.shuffle(order, count),

    learn(start: number, { dropout, rate, scaleRate, decay, follow }: Pace): void {
      forward(copies, start, dropout);
      backward();
      run.step(copies, 4 * size, width, scaleRate, decay, follow);
      run.step(copies + 4 * width, 4 * size, size - width, rate, decay, follow);
    },

    answer: (start: number) => forward(averages, start, 0),
    lossOf: (count: number, floor: number) =>
      run.logLoss(values + last.output, batchLabels, batch, count, floor),
  };
}

export type Network = ReturnType<typeof openNetwork>;
