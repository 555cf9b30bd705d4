// Products with a design matrix in f64, for the linear models. The matrix lies in blocks of rows that fit the cache,
// each column by column. Its width and a block's height are multiples of 4.
import { addProducts, addScaled, dot } from './algebra';
import { correlateSparse, isSparse, multiplySparse, useSparse } from './linear/sparse';
import { exponentiate } from './shared/exp-arrays';
import { int, real, setReal } from './trees/words';

export { leastOf, listAbove } from './linear/cells';
export { addScaled, dot, useSparse };

let design: usize;
let blocks: i32;
let height: i32;
let width: i32;
/** Room for one block. */
let weighted: usize;
const fourByTwo = memory.data(64, 16);

export function useDesign(
  cells: usize,
  blockCount: i32,
  blockHeight: i32,
  columns: i32,
  scratch: usize,
): void {
  design = cells;
  blocks = blockCount;
  height = blockHeight;
  width = columns;
  weighted = scratch;
  useSparse(0, 0, 0, 0, 0, 0);
}

/** The address of vector `index` in a list of vectors of one length. */
function vectorAt(list: usize, index: i32, length: i32): usize {
  return list + ((<usize>index * <usize>length) << 3);
}

function blockAt(block: i32): usize {
  return vectorAt(design, block * width, height);
}

function addTo(cell: usize, value: f64): void {
  store<f64>(cell, load<f64>(cell) + value);
}

function addTerm(sum: v128, factor: v128, values: v128): v128 {
  return f64x2.add(sum, f64x2.mul(factor, values));
}

/** Writes `count` listed rows of a column into the design, less their mean if `centred`, and gives that. */
export function placeColumn(column: i32, values: usize, rows: usize, count: i32, centred: bool): f64 {
  let sum: f64 = 0;
  for (let i = 0; centred && i < count; i++) sum += real(values, int(rows, i));
  const centre = sum / count;
  for (let block = 0; block < blocks; block++, rows += height << 2, count -= height) {
    const cells = vectorAt(blockAt(block), column, height),
      filled = min(height, count);
    let i = 0;
    for (; i < filled; i++) setReal(cells, i, real(values, int(rows, i)) - centre);
    for (; i < height; i++) setReal(cells, i, 0);
  }
  return centre;
}

/** For each of `count` vectors of coefficients, the block's rows times it. */
function multiplyBlock(block: i32, coefficients: usize, count: i32, out: usize): void {
  const stride = (<usize>height) << 3;
  memory.fill(out, 0, stride * count);
  for (let j = 0; j < width; j += 4) {
    const x0 = vectorAt(blockAt(block), j, height);
    const x1 = x0 + stride;
    const x2 = x1 + stride;
    const x3 = x2 + stride;
    for (let k = 0; k < count; k++) {
      const own = vectorAt(coefficients, k, width) + ((<usize>j) << 3);
      const w0 = v128.load64_splat(own);
      const w1 = v128.load64_splat(own, 8);
      const w2 = v128.load64_splat(own, 16);
      const w3 = v128.load64_splat(own, 24);
      const sums = vectorAt(out, k, height);
      let at: usize = 0;
      do {
        let first = addTerm(addTerm(v128.load(sums + at), w0, v128.load(x0 + at)), w1, v128.load(x1 + at));
        let second = addTerm(
          addTerm(v128.load(sums + at, 16), w0, v128.load(x0 + at, 16)),
          w1,
          v128.load(x1 + at, 16),
        );
        first = addTerm(addTerm(first, w2, v128.load(x2 + at)), w3, v128.load(x3 + at));
        second = addTerm(addTerm(second, w2, v128.load(x2 + at, 16)), w3, v128.load(x3 + at, 16));
        v128.store(sums + at, first);
        v128.store(sums + at, second, 16);
      } while ((at += 32) < stride);
    }
  }
}

function addTotal(cell: usize, even: v128, odd: v128): void {
  const pair = f64x2.add(even, odd);
  addTo(cell, f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1));
}

/** Adds to `out` the dot products of four of a block's columns with one vector, which is read once for all. */
function addFourDots(a: usize, values: usize, out: usize): void {
  const stride = (<usize>height) << 3;
  const b = a + stride,
    c = b + stride,
    d = c + stride;
  let a0 = f64x2.splat(0);
  let a1 = a0,
    b0 = a0,
    b1 = a0,
    c0 = a0,
    c1 = a0,
    d0 = a0,
    d1 = a0;
  let at: usize = 0;
  do {
    const even = v128.load(values + at),
      odd = v128.load(values + at, 16);
    a0 = addTerm(a0, even, v128.load(a + at));
    a1 = addTerm(a1, odd, v128.load(a + at, 16));
    b0 = addTerm(b0, even, v128.load(b + at));
    b1 = addTerm(b1, odd, v128.load(b + at, 16));
    c0 = addTerm(c0, even, v128.load(c + at));
    c1 = addTerm(c1, odd, v128.load(c + at, 16));
    d0 = addTerm(d0, even, v128.load(d + at));
    d1 = addTerm(d1, odd, v128.load(d + at, 16));
  } while ((at += 32) < stride);
  inline.always(addTotal(out, a0, a1));
  inline.always(addTotal(out + 8, b0, b1));
  inline.always(addTotal(out + 16, c0, c1));
  inline.always(addTotal(out + 24, d0, d1));
}

/** Adds to each of `count` vectors the block's columns times that vector's row values. */
function correlateBlock(block: i32, values: usize, count: i32, out: usize): void {
  for (let j = 0; j < width; j += 4) {
    const columns = vectorAt(blockAt(block), j, height);
    for (let k = 0; k < count; k += 2) {
      const own = vectorAt(out, k, width) + ((<usize>j) << 3);
      if (k + 1 < count) {
        addProducts(columns, 4, vectorAt(values, k, height), 2, height, fourByTwo, false);
        for (let i: usize = 0; i < 4; i++) {
          addTo(own + i * 8, load<f64>(fourByTwo + i * 16));
          addTo(vectorAt(own, 1, width) + i * 8, load<f64>(fourByTwo + i * 16, 8));
          v128.store(fourByTwo + i * 16, f64x2.splat(0));
        }
      } else {
        addFourDots(columns, vectorAt(values, k, height), own);
      }
    }
  }
}

function addBlockSquares(block: i32, weights: usize, out: usize): void {
  for (let j = 0; j < width; j++) {
    const from = vectorAt(blockAt(block), j, height);
    const to = vectorAt(weighted, j, height);
    for (let at: usize = 0; at < (<usize>height) << 3; at += 16) {
      v128.store(to + at, f64x2.mul(v128.load(from + at), v128.load(weights + at)));
    }
  }
  addProducts(weighted, width, blockAt(block), width, height, out, true);
}

/** out = X coefficients */
export function multiply(coefficients: usize, out: usize): void {
  for (let block = 0; block < blocks; block++)
    multiplyBlock(block, coefficients, 1, vectorAt(out, block, height));
}

/** out += X' values */
export function correlate(values: usize, out: usize): void {
  for (let block = 0; block < blocks; block++) correlateBlock(block, vectorAt(values, block, height), 1, out);
}

/** The lower triangle of out += X' diag(weights) X */
export function addSquares(weights: usize, out: usize): void {
  for (let block = 0; block < blocks; block++) addBlockSquares(block, vectorAt(weights, block, height), out);
}

/** Cholesky's factor in place. A pivot lost to rounding is made huge, which leaves its direction out of solutions. */
export function factorise(matrix: usize): void {
  for (let i = 0; i < width; i++) {
    const row = vectorAt(matrix, i, width);
    for (let j = 0; j <= i; j++) {
      const other = vectorAt(matrix, j, width);
      const cell = row + ((<usize>j) << 3);
      const rest = load<f64>(cell) - dot(row, other, j);
      if (j < i) store<f64>(cell, rest / load<f64>(other + ((<usize>j) << 3)));
      else store<f64>(cell, rest > 1e-15 * load<f64>(cell) ? sqrt(rest) : 1e60);
    }
  }
}

/** Solves in place, given the matrix's factor. */
export function solve(factor: usize, vector: usize): void {
  for (let i = 0; i < width; i++) {
    const row = vectorAt(factor, i, width);
    const at = (<usize>i) << 3;
    store<f64>(vector + at, (load<f64>(vector + at) - dot(row, vector, i)) / load<f64>(row + at));
  }
  for (let i = width - 1; i >= 0; i--) {
    const row = vectorAt(factor, i, width);
    const at = (<usize>i) << 3;
    store<f64>(vector + at, load<f64>(vector + at) / load<f64>(row + at));
    addScaled(vector, -load<f64>(vector + at), row, i);
  }
}

/** Adds the diagonal of the matrix's inverse to `out`: the squared length of each column of the factor's inverse. */
export function addInverseDiagonal(factor: usize, scratch: usize, out: usize): void {
  for (let j = 0; j < width; j++) {
    const first = (<usize>j) << 3;
    let squares: f64 = 0;
    for (let i = j; i < width; i++) {
      const row = vectorAt(factor, i, width);
      const at = (<usize>i) << 3;
      const cell = (<f64>(i === j) - dot(row + first, scratch + first, i - j)) / load<f64>(row + at);
      store<f64>(scratch + at, cell);
      squares += cell * cell;
    }
    store<f64>(out + first, load<f64>(out + first) + squares);
  }
}

/** Turns a block's scores, class by class, into probabilities. Returns the log loss of its first `rows` rows. */
function softmaxBlock(scores: usize, classes: i32, labels: usize, rows: i32): f64 {
  const stride = (<usize>height) << 3;
  const end = scores + stride * classes;
  for (let pair = scores; pair < scores + stride; pair += 16) {
    let top = v128.load(pair);
    for (let at = pair + stride; at < end; at += stride) top = f64x2.pmax(top, v128.load(at));
    for (let at = pair; at < end; at += stride) v128.store(at, f64x2.sub(v128.load(at), top));
  }
  exponentiate(scores, classes * height);
  for (let pair = scores; pair < scores + stride; pair += 16) {
    let sum = v128.load(pair);
    for (let at = pair + stride; at < end; at += stride) sum = f64x2.add(sum, v128.load(at));
    const share = f64x2.div(f64x2.splat(1), sum);
    for (let at = pair; at < end; at += stride) v128.store(at, f64x2.mul(v128.load(at), share));
  }
  // One logarithm serves a run of rows. No probability is below 1e-270, so the product cannot underflow.
  let loss: f64 = 0;
  let product: f64 = 1;
  for (let row = 0; row < rows; row++) {
    product *= load<f64>(scores + stride * load<i32>(labels + <usize>row * 4) + <usize>row * 8);
    if (product > 1e-30) continue;
    loss -= Math.log(product);
    product = 1;
  }
  return loss - Math.log(product);
}

/**
 * The multinomial log loss. The first `fitted` classes have coefficients; a last one, if any, scores zero. Adds the
 * gradient and, unless `curvatures` is 0, each class's own block of the Hessian. `scores` needs `classes + 1` columns.
 * It gives up, with infinity, once the loss passes `ceiling`.
 */
export function logLoss(
  coefficients: usize,
  fitted: i32,
  classes: i32,
  labels: usize,
  rows: i32,
  scores: usize,
  gradient: usize,
  curvatures: usize,
  ceiling: f64,
): f64 {
  const stride = (<usize>height) << 3;
  const variances = vectorAt(scores, classes, height);
  let loss: f64 = 0;
  for (let block = 0; block < blocks; block++, labels += <usize>height * 4, rows -= height) {
    if (isSparse()) multiplySparse(block, height, coefficients, fitted, scores);
    else multiplyBlock(block, coefficients, fitted, scores);
    memory.fill(vectorAt(scores, fitted, height), 0, stride * (classes - fitted));
    loss += softmaxBlock(scores, classes, labels, min(rows, height));
    if (loss > ceiling) return Infinity;
    for (let k = 0; curvatures && k < fitted; k++) {
      for (let at: usize = 0; at < stride; at += 16) {
        const probability = v128.load(vectorAt(scores, k, height) + at);
        v128.store(variances + at, f64x2.mul(probability, f64x2.sub(f64x2.splat(1), probability)));
      }
      addBlockSquares(block, variances, vectorAt(curvatures, k * width, width));
    }
    for (let row = 0; row < min(rows, height); row++) {
      const own = scores + stride * load<i32>(labels + <usize>row * 4) + <usize>row * 8;
      store<f64>(own, load<f64>(own) - 1);
    }
    if (isSparse()) correlateSparse(block, height, min(rows, height), scores, fitted, gradient);
    else correlateBlock(block, scores, fitted, gradient);
  }
  return loss;
}
