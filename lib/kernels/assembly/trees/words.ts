// Arrays of 32-bit and 64-bit words, by pointer and index.

export function int(array: usize, index: i32): i32 {
  return load<i32>(array + ((<usize>index) << 2));
}

export function setInt(array: usize, index: i32, value: i32): void {
  store<i32>(array + ((<usize>index) << 2), value);
}

export function long(array: usize, index: i32): i64 {
  return load<i64>(array + ((<usize>index) << 3));
}

export function setLong(array: usize, index: i32, value: i64): void {
  store<i64>(array + ((<usize>index) << 3), value);
}

export function addLong(array: usize, index: i32, value: i64): void {
  setLong(array, index, long(array, index) + value);
}

export function real(array: usize, index: i32): f64 {
  return load<f64>(array + ((<usize>index) << 3));
}

export function setReal(array: usize, index: i32, value: f64): void {
  store<f64>(array + ((<usize>index) << 3), value);
}
