export const FEEDBACK_HANDLERS = {};
