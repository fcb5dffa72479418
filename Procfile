worker: jumpdeck run
