/** English words that say nothing of a subject. They count only in a query that has no others. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about after again all also am an and any are aren as at be because been before being between
  both but by can could couldn d did didn do does doesn doing don during each for from had has have
  having he her here hers him his how i if in into is isn it its itself just ll m may me might more
  most much must my myself no nor not of on once only or other our ours own please re s same shall
  she should shouldn so some such t than that the their theirs them then there these they this those
  through to too until us ve very was wasn we were weren what when where whether which while who
  whom whose why will with would wouldn you your yours`.split(/\s+/),
);
