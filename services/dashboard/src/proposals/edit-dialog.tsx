import { MEMORY_KINDS, type MemoryDetails } from '@lorepool/contract/light';
import { useState, type ReactNode } from 'react';
import { SCOPE_PARTS, type Content } from '../memories/content-details';
import { FormDialog } from '../ui/dialog';
import { Select } from '../ui/select';
import { given, TextField } from '../ui/text-field';
import { edit } from './actions';
import type { VoteProps } from './vote-dialogs';

type Draft = Pick<Content, 'kind'> &
  Record<'text' | 'title' | 'key' | 'tags' | (typeof SCOPE_PARTS)[number], string>;

const SCOPE_LABELS = { service: 'Service', environment: 'Environment', branch: 'Branch' };

export function EditDialog({ proposal, onClose, onDone }: VoteProps): ReactNode {
  const original = draftOf(proposal.changes.find(({ memory }) => memory)?.memory);
  const [draft, setDraft] = useState(original);
  const [reason, setReason] = useState('');
  const bind = <Name extends keyof Draft>(
    name: Name,
  ): { value: Draft[Name]; onChange: (value: Draft[Name]) => void } => ({
    value: draft[name],
    onChange: (value) => setDraft({ ...draft, [name]: value }),
  });
  return (
    <FormDialog
      {...{ onClose, onDone }}
      title="Edit"
      description="This rejects the proposal and makes a new one of yours, which is compared again and needs its own approval."
      confirm="Propose my wording"
      work={() =>
        edit({ id: proposal.id, text: draft.text, reason: given(reason), ...changedDetails(original, draft) })
      }
    >
      <TextField label="Text" multiline required {...bind('text')} />
      <div className="fields">
        <Select label="Kind" options={MEMORY_KINDS} {...bind('kind')} />
        {/* Left out, these would be kept: an edit can change them but not clear them. */}
        <TextField label="Title" required={original.title !== ''} {...bind('title')} />
        <TextField label="Key" required={original.key !== ''} {...bind('key')} />
        {SCOPE_PARTS.map((part) => (
          <TextField key={part} label={SCOPE_LABELS[part]} {...bind(part)} />
        ))}
      </div>
      <TextField label="Tags, with commas between" {...bind('tags')} />
      <TextField label="Note to its author (optional)" value={reason} onChange={setReason} />
    </FormDialog>
  );
}

function draftOf(content: Content | null | undefined): Draft {
  const { text = '', kind = 'note', title, key, tags = [], scope } = content ?? {};
  const { service = '', environment = '', branch = '' } = scope ?? {};
  return {
    text,
    kind,
    title: title ?? '',
    key: key ?? '',
    tags: tags.join(', '),
    service,
    environment,
    branch,
  };
}

function changedDetails(original: Draft, draft: Draft): MemoryDetails {
  const tags = draft.tags.split(',').flatMap((tag) => given(tag.trim()) ?? []);
  return {
    kind: MEMORY_KINDS.find((kind) => kind === draft.kind),
    title: given(draft.title),
    key: given(draft.key),
    // Only if touched, because a tag may itself hold a comma.
    tags: draft.tags === original.tags ? undefined : tags,
    scope: Object.fromEntries(SCOPE_PARTS.map((part) => [part, given(draft[part])])),
  };
}
