export const CODE_APPLIERS = {};
