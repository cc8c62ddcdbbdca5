// Dawn aborts the whole process if its thread is stopped during one of its calls, or with one of
// its promises pending. So a worker that has loaded Dawn is asked to end itself, and only one
// without it is terminated. The two threads agree on which through a cell of shared memory.

export const WITHOUT_DAWN = 0,
  WITH_DAWN = 1,
  ENDED = 2;
