import { useState, type ReactNode } from 'react';
import { prefer, preference } from '../preferences';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Select } from '../ui/select';
import { applyTheme, savedTheme, THEMES } from './theme';

const KEYS = {
  Anywhere: [
    ['j', 'Next'],
    ['k', 'Previous'],
    ['u', 'Undo'],
    ['t', 'Tidy the list'],
    ['?', 'This help'],
  ],
  Conflicts: [
    ['1', 'Keep the earlier'],
    ['2', 'Keep the later'],
    ['r', 'Replace both'],
    ['s', 'Different scopes'],
    ['d', 'Dismiss'],
    ['g', 'Keep against a group'],
  ],
  Proposals: [
    ['a', 'Approve'],
    ['r', 'Reject'],
    ['e', 'Edit'],
    ['o', 'Approve as successor'],
    ['g', 'Approve over repeats'],
    ['w', 'Withdraw'],
  ],
  Memories: [
    ['/', 'Search'],
    ['y', 'Useful'],
    ['w', 'Wrong'],
    ['o', 'Outdated'],
  ],
  Graph: [['/', 'Find a name']],
  Feedback: [
    ['d', 'Still holds'],
    ['r', 'Replace'],
    ['x', 'Retire'],
  ],
} as const;

export function HelpDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [theme, setTheme] = useState(savedTheme);
  return (
    <Dialog
      title="Keys and theme"
      description="In a dialog, Ctrl+Enter confirms and Esc cancels."
      onClose={onClose}
    >
      <div className="fields">
        {Object.entries(KEYS).map(([where, keys]) => (
          <section key={where} className="stack tight">
            <h3>{where}</h3>
            {keys.map(([key, meaning]) => (
              <p key={key} className="cluster">
                <kbd>{key}</kbd> {meaning}
              </p>
            ))}
          </section>
        ))}
      </div>
      <label className="choice">
        <input
          type="checkbox"
          defaultChecked={preference('shortcuts') !== 'off'}
          onChange={({ target }) => prefer('shortcuts', target.checked ? 'on' : 'off')}
        />
        Use these keys
      </label>
      <Select
        label="Theme"
        value={theme}
        options={THEMES}
        onChange={(chosen) => {
          setTheme(chosen);
          applyTheme(chosen);
        }}
      />
      <div className="dialog-buttons">
        <Button onPress={onClose}>Done</Button>
      </div>
    </Dialog>
  );
}
