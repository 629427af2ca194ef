import { useLocation } from 'wouter';
import { returnTo } from './history.ts';

/** Leads on to another screen once a tap's work is done, unless the person has gone elsewhere meanwhile. */
export function useOnward({ replace = false } = {}): (to: string) => void {
  const [path, navigate] = useLocation();
  return (to) => {
    if (location.pathname !== path || to === path) return;
    if (!replace || !returnTo(to)) navigate(to, { replace });
  };
}

/** For a screen whose work is done, so that Back does not lead to it. */
export const useLeave = () => useOnward({ replace: true });
