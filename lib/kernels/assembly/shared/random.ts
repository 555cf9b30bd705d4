// Four streams of xorshift32 (Marsaglia, 2003), one in each lane.
const STATE = memory.data(16, 16);

export function seedRandom(seed: u32): void {
  for (let lane: u32 = 0; lane < 4; lane++) {
    let mixed = (seed + lane * 0x9e3779b9) * 0x85ebca6b;
    mixed = (mixed ^ (mixed >> 15)) * 0xc2b2ae35;
    store<u32>(STATE + 4 * lane, (mixed ^ (mixed >> 13)) | 1);
  }
}

/** All ones in each lane with that lane's chance, out of 2^24. */
export function happens(chances: v128): v128 {
  return i32x4.lt_s(i32x4.shr_u(inline.always(nextRandom()), 8), chances);
}

export function nextRandom(): v128 {
  let state = v128.load(STATE);
  state = v128.xor(state, i32x4.shl(state, 13));
  state = v128.xor(state, i32x4.shr_u(state, 17));
  state = v128.xor(state, i32x4.shl(state, 5));
  v128.store(STATE, state);
  return state;
}
