import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'wouter';

interface Styling {
  look?: 'primary' | 'tonal' | 'plain' | 'danger';
  icon?: LucideIcon;
  children: ReactNode;
}

export function Button({ look = 'tonal', icon: Icon, children, ...props }: Styling & ComponentProps<'button'>) {
  return (
    <button type="button" className={`button ${look}`} {...props}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function LinkButton({
  look = 'tonal',
  icon: Icon,
  children,
  ...props
}: Styling & { href: string; state?: unknown }) {
  return (
    <Link className={`button ${look}`} {...props}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...props
}: { icon: LucideIcon; label: string } & ComponentProps<'button'>) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...props}>
      <Icon />
    </button>
  );
}

interface FileButtonProps extends Styling {
  accept?: string;
  onFile: (file: File) => void;
}

export function FileButton({ look = 'tonal', icon: Icon, children, accept, onFile }: FileButtonProps) {
  return (
    <label className={`button ${look}`}>
      {Icon && <Icon />}
      {children}
      <input
        type="file"
        className="unseen"
        accept={accept}
        onChange={({ target }) => {
          const file = target.files?.[0];
          // Otherwise choosing the same file again would do nothing.
          target.value = '';
          if (file) onFile(file);
        }}
      />
    </label>
  );
}
