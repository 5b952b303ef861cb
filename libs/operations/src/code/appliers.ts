import { applyUpdate } from './update';

export const CODE_APPLIERS = { code_update: applyUpdate };
