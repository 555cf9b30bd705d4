import fc from 'fast-check';

// Property tests are seeded, so a failure in CI repeats on any machine. FUZZ_SEED explores other cases.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1) });
