import { userDemote, userPromote } from '../administration/users';
import { memoryErase } from './memory-erase';
import { userErase } from './user-erase';
import { userOffboard } from './user-offboard';

export const FORGETTING_HANDLERS = {
  memory_erase: memoryErase,
  user_erase: userErase,
  user_offboard: userOffboard,
  user_promote: userPromote,
  user_demote: userDemote,
};
