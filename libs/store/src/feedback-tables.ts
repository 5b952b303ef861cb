export type FeedbackTables = object;
