import { codeList, codeManifest } from './list';
import { codeSearch } from './search';
import { codeUpdate } from './update';

export const CODE_HANDLERS = {
  code_search: codeSearch,
  code_list: codeList,
  code_manifest: codeManifest,
  code_update: codeUpdate,
};
