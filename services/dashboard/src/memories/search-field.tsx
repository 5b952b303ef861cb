import { useRef, useState, type ReactNode } from 'react';
import { useShortcut } from '../ui/use-shortcut';

/** Named as in the address. What is not asked for is empty. */
export type Search = Record<'q' | 'path' | 'as_of', string>;

const keyOf = ({ q, path, as_of: asOf }: Search): string => JSON.stringify([q, path, asOf]);

interface Props {
  search: Search;
  onChange: (search: Search) => unknown;
  onRepeat: () => unknown;
}

export function SearchField({ search, onChange, onRepeat }: Props): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  // A draft belongs to one search, so that going back in the history shows that page's words.
  const [draft, setDraft] = useState({ of: keyOf(search), ...search });
  if (draft.of !== keyOf(search)) setDraft({ of: keyOf(search), ...search });
  useShortcut('/', () => field.current?.select());

  function submit({ q, path, as_of: asOf }: Search): void {
    // Only a search can look back.
    const wanted = { q: q.trim(), path: path.trim(), as_of: q.trim() && asOf };
    if (keyOf(wanted) === keyOf(search)) onRepeat();
    else onChange(wanted);
  }
  function edit(name: keyof Search, value: string): void {
    setDraft({ ...draft, [name]: value });
    // A date is empty too while it is half typed.
    if (name !== 'as_of' && value === '' && search[name] !== '') submit({ ...draft, [name]: '' });
  }

  return (
    <form
      role="search"
      className="stack tight"
      onSubmit={(event) => {
        event.preventDefault();
        submit(draft);
        // So that j and k walk the results, and a phone puts its keyboard away.
        event.currentTarget.querySelector<HTMLElement>('input:focus')?.blur();
      }}
    >
      <div className="search field">
        <input
          ref={field}
          type="search"
          aria-label="Search memories"
          placeholder="Ask in plain words"
          value={draft.q}
          onChange={({ target }) => edit('q', target.value)}
        />
        <button type="submit" className="button">
          Search
        </button>
      </div>
      <div className="narrowing field">
        <input
          type="search"
          aria-label="Path"
          placeholder="Any path"
          spellCheck={false}
          autoCapitalize="off"
          value={draft.path}
          onChange={({ target }) => edit('path', target.value)}
        />
        <label>
          As of
          <input
            type="date"
            min="1000-01-01"
            max="9999-12-31"
            disabled={draft.q.trim() === ''}
            value={draft.as_of}
            onChange={({ target }) => edit('as_of', target.value)}
          />
        </label>
      </div>
    </form>
  );
}
