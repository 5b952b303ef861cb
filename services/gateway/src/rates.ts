export interface RateSettings {}
