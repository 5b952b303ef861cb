import { useRef, type ReactNode } from 'react';
import { useShortcut } from '../ui/use-shortcut';

export function NameField({ name, onFind }: { name: string; onFind: (name: string) => unknown }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  useShortcut('/', () => field.current?.select());
  return (
    <form
      // Each name has its own field, so that walking and going back show that page's name.
      key={name}
      role="search"
      className="search field"
      onSubmit={(event) => {
        event.preventDefault();
        onFind(field.current?.value.trim() ?? '');
      }}
    >
      <input
        ref={field}
        type="search"
        aria-label="Find a name"
        placeholder="A service, file, person or topic"
        maxLength={1000}
        defaultValue={name}
      />
      <button type="submit" className="button">
        Find
      </button>
    </form>
  );
}
