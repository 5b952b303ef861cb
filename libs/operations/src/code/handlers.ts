export const CODE_HANDLERS = {};
