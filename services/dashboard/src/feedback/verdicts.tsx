import { FEEDBACK_VERDICTS, type Citation, type Feedback } from '@lorepool/contract/light';
import { CircleX, History, ThumbsUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { pathTo } from '../paths';
import { Button } from '../ui/button';
import { useAction } from '../ui/use-action';
import { rate } from './actions';
import { ReportDialog } from './dialogs';

/** The buttons that give a verdict on a memory, and what people have said so far. */
export function Verdicts({ citation: { memory, feedback, allowed } }: { citation: Citation }): ReactNode {
  const [reporting, setReporting] = useState<Feedback['verdict']>();
  const { run, busy } = useAction();
  const disabled = busy || !allowed.includes('rate');
  const cannotReport = disabled || memory.status !== 'active';
  const counts = FEEDBACK_VERDICTS.filter((verdict) => feedback[verdict] > 0).map(
    (verdict) => `${feedback[verdict]} ${verdict}`,
  );
  return (
    <div className="cluster">
      <Button
        icon={ThumbsUp}
        shortcut="y"
        disabled={disabled}
        onPress={() => run(() => rate(memory.id, 'useful'))}
      >
        Useful
      </Button>
      <Button icon={CircleX} shortcut="w" disabled={cannotReport} onPress={() => setReporting('wrong')}>
        Wrong
      </Button>
      <Button icon={History} shortcut="o" disabled={cannotReport} onPress={() => setReporting('outdated')}>
        Outdated
      </Button>
      <span className="quiet">
        {counts.join(', ')}
        {feedback.mine && ` · you said ${feedback.mine}`}
      </span>
      {feedback.wrong + feedback.outdated > 0 && allowed.includes('read_reports') && (
        <Link href={pathTo(memory.pool, 'feedback', memory.id)}>Read the reports</Link>
      )}
      {reporting && (
        <ReportDialog memory={memory} verdict={reporting} onClose={() => setReporting(undefined)} />
      )}
    </div>
  );
}
