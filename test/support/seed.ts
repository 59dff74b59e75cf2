import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.SONDE_TEST_SEED ?? 1) });
