import { useState } from 'react';
import { useLocation, useSearchParams } from 'wouter';

/**
 * Like `useSearchParams`. The address changes a moment before the screen does, and a screen that followed it would
 * flash something else, and lose its scroll position and its focus.
 */
export function useOwnParams(): ReturnType<typeof useSearchParams> {
  const [path] = useLocation();
  const [params, setParams] = useSearchParams();
  const [own, setOwn] = useState({ path, params });
  if (path === own.path && params.toString() !== own.params.toString()) setOwn({ path, params });
  return [own.params, setParams];
}
