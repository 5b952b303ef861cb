/** English function words. They are stored, and searched for only where a query has nothing else. */
export const STOP_WORDS = new Set(
  `a an the this that these those some any each such
   i me my we us our you your he him his she her it its they them their
   what which who whom whose when where why how
   am is are was were be been being do does did doing have has had having
   can ca could will wo would shall should may might
   and or but if so as than then because while
   of to in on at by for with from about into there here
   very just also too`.split(/\s+/),
);
