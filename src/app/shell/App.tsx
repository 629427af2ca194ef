import { lazy, memo, Suspense, useDeferredValue, type ComponentType } from 'react';
import { Redirect, Route, Switch, useLocation } from 'wouter';
import { useApp } from '../state/app-state.ts';
import { useFirstScreen } from '../state/first-screen.ts';
import { TodayScreen } from '../today/TodayScreen.tsx';
import { nextPaint } from '../ui/next-paint.ts';
import { Banners } from './Banners.tsx';
import { Navigation } from './Navigation.tsx';
import { NotFound } from './NotFound.tsx';
import { Toasts } from './Toasts.tsx';
import { Welcome } from './Welcome.tsx';

/** With `memo`, since the router would otherwise draw the screen that is being left once more, ahead of the tap's response. */
const screen = <Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) =>
  lazy(async () => ({ default: memo((await load()).default) }));

const PeopleScreen = screen(() => import('../people/PeopleScreen.tsx'));
const PersonScreen = screen(() => import('../people/PersonScreen.tsx'));
const InviteScreen = screen(() => import('../linking/InviteScreen.tsx'));
const ScanScreen = screen(() => import('../linking/ScanScreen.tsx'));
const JoinScreen = screen(() => import('../linking/JoinScreen.tsx'));
const FindScreen = screen(() => import('../find/FindScreen.tsx'));
const MeetingScreen = screen(() => import('../meetings/MeetingScreen.tsx'));
const CalendarScreen = screen(() => import('../calendar/CalendarScreen.tsx'));
const AddCalendarScreen = screen(() => import('../calendar/AddCalendarScreen.tsx'));
const ComputerScreen = screen(() => import('../calendar/ComputerScreen.tsx'));
const HoursScreen = screen(() => import('../calendar/HoursScreen.tsx'));
const SettingsScreen = screen(() => import('../settings/SettingsScreen.tsx'));
const ActivityScreen = screen(() => import('../activity/ActivityScreen.tsx'));
const FilesScreen = screen(() => import('../files/FilesScreen.tsx'));
const FileScreen = screen(() => import('../files/FileScreen.tsx'));
const ShareScreen = screen(() => import('../files/ShareScreen.tsx'));
const PromptAfterProposing = lazy(() => import('../notifications/PromptAfterProposing.tsx'));
const BackupScreen = screen(() => import('../backup/BackupScreen.tsx'));
const RestoreScreen = screen(() => import('../backup/RestoreScreen.tsx'));
const MovedScreen = screen(() => import('../backup/MovedScreen.tsx'));
const MoveNoticeScreen = screen(() => import('../backup/MoveNoticeScreen.tsx'));
const MarketScreens = screen(async () => {
  // Merely asking for its many files would hold up the tab's response.
  await nextPaint();
  return import('../market/MarketScreens.tsx');
});
const DealScreens = screen(() => import('../deals/DealScreens.tsx'));
const VerifyScreen = screen(() => import('../deals/VerifyScreen.tsx'));
const Background = lazy(() => import('./Background.tsx'));

function Screens({ path, hasIdentity }: { path: string; hasIdentity: boolean }) {
  return (
    <Switch location={path}>
      <Route path="/a/:address" component={JoinScreen} />
      <Route path="/computer" component={ComputerScreen} />
      {!hasIdentity && <Route path="/hand-over" component={ComputerScreen} />}
      <Route path="/verify" component={VerifyScreen} />
      <Route path="/moved" component={MoveNoticeScreen} />
      {!hasIdentity && <Route path="/restore" component={RestoreScreen} />}
      {!hasIdentity && <Route component={Welcome} />}
      <Route path="/restore">{() => <Redirect to="/" replace />}</Route>
      <Route path="/" component={TodayScreen} />
      <Route path="/people" component={PeopleScreen} />
      <Route path="/people/:id">{({ id }) => <PersonScreen key={id} id={id} />}</Route>
      <Route path="/invite/:id">{({ id }) => <InviteScreen key={id} id={id} />}</Route>
      <Route path="/scan" component={ScanScreen} />
      <Route path="/join" component={JoinScreen} />
      <Route path="/find/:id">{({ id }) => <FindScreen key={id} personId={id} />}</Route>
      <Route path="/plan">{() => <FindScreen />}</Route>
      <Route path="/meetings/:id">
        {({ id }) => (
          <>
            <MeetingScreen key={id} id={id} />
            <PromptAfterProposing meetingId={id} />
          </>
        )}
      </Route>
      <Route path="/files">{() => <FilesScreen />}</Route>
      <Route path="/people/:id/files">{({ id }) => <FilesScreen personId={id} />}</Route>
      <Route path="/files/:id">{({ id }) => <FileScreen key={id} id={id} />}</Route>
      <Route path="/share" component={ShareScreen} />
      <Route path="/calendar" component={CalendarScreen} />
      <Route path="/calendar/add" component={AddCalendarScreen} />
      <Route path="/hand-over" component={AddCalendarScreen} />
      <Route path="/calendar/hours" component={HoursScreen} />
      <Route path={/^\/deals(\/?$|\/sellers\/)/}>{() => <MarketScreens path={path} />}</Route>
      <Route path="/deals/*">{() => <DealScreens path={path} />}</Route>
      <Route path="/settings" component={SettingsScreen} />
      <Route path="/settings/backup" component={BackupScreen} />
      <Route path="/settings/activity" component={ActivityScreen} />
      <Route component={NotFound} />
    </Switch>
  );
}

export function App() {
  const hasMoved = useApp((state) => state.hub.state === 'moved');
  const hasIdentity = useApp((state) => !!state.profile) && !hasMoved;
  // Keeps the old screen up while the new one's code loads, which is quicker than showing a fallback.
  const path = useDeferredValue(useLocation()[0]);
  const isPastFirstScreen = useApp((state) => state.isPastFirstScreen);
  // Today says so itself, once it has read what it shows.
  useFirstScreen(!hasIdentity || path !== '/');
  return (
    <div className={hasIdentity ? 'app' : undefined}>
      {hasIdentity && <Navigation />}
      <main>
        {hasIdentity && <Banners />}
        <Suspense>{hasMoved ? <MovedScreen /> : <Screens path={path} hasIdentity={hasIdentity} />}</Suspense>
      </main>
      <Toasts />
      <Suspense>{hasIdentity && isPastFirstScreen && <Background />}</Suspense>
    </div>
  );
}
