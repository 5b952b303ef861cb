import type { Feedback, Memory } from '@lorepool/contract/light';
import { useState, type ReactNode } from 'react';
import { RowLine } from '../inbox/row-line';
import { FormDialog, type Ending } from '../ui/dialog';
import { given, TextField } from '../ui/text-field';
import { rate, replace, retire } from './actions';

type Props = Ending & { memory: Memory };

export function ReportDialog({ memory, verdict, ...ending }: Props & Pick<Feedback, 'verdict'>): ReactNode {
  const [reason, setReason] = useState('');
  const readers =
    memory.visibility === 'private' ? 'Only you see' : "Its author and the pool's approvers see";
  return (
    <FormDialog
      {...ending}
      title={`Report it as ${verdict}`}
      description={`${readers} the report. The memory stays until someone retires it.`}
      confirm="Report"
      work={() => rate(memory.id, verdict, given(reason))}
    >
      <RowLine text={memory.text} />
      <TextField label="What you found" multiline required value={reason} onChange={setReason} />
    </FormDialog>
  );
}

export function ReplaceDialog({ memory, ...ending }: Props): ReactNode {
  const [text, setText] = useState(memory.text);
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      {...ending}
      title="Replace the memory"
      description="A successor takes its place, and its reports close."
      confirm="Replace it"
      work={() => replace(memory.id, text, given(reason))}
    >
      <TextField label="What holds instead" multiline required value={text} onChange={setText} />
      <TextField label="Reason (optional)" value={reason} onChange={setReason} />
    </FormDialog>
  );
}

export function RetireDialog({ memory, ...ending }: Props): ReactNode {
  // Not filled in from a report: agents read this reason, and must not read a reporter's.
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      {...ending}
      title="Retire the memory"
      description="It stays as history, and its reports close."
      confirm="Retire it"
      work={() => retire(memory.id, given(reason))}
    >
      <RowLine text={memory.text} />
      <TextField label="Reason (optional)" value={reason} onChange={setReason} />
    </FormDialog>
  );
}
