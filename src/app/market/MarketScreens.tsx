import type { ComponentType } from 'react';
import { Route, Switch } from 'wouter';
import { formatHandle, type Handle } from '../../protocol/public/handle.ts';
import { NotFound } from '../shell/NotFound.tsx';
import { AnchorsScreen } from './AnchorsScreen.tsx';
import { GoodsScreen } from './GoodsScreen.tsx';
import { ItemScreen } from './ItemScreen.tsx';
import { handleIn } from './market.ts';
import { SearchScreen } from './SearchScreen.tsx';
import { SellerScreen } from './SellerScreen.tsx';
import './market.css';

const aboutSeller = (Screen: ComponentType<{ handle: Handle }>) => (params: Partial<Handle>) => {
  const handle = handleIn(params);
  return handle ? <Screen key={formatHandle(handle)} handle={handle} /> : <NotFound />;
};

export default function MarketScreens({ path }: { path: string }) {
  return (
    <Switch location={path}>
      <Route path="/deals" component={SearchScreen} />
      <Route path="/deals/sellers/:host/:name">{aboutSeller(SellerScreen)}</Route>
      <Route path="/deals/sellers/:host/:name/goods">{aboutSeller(GoodsScreen)}</Route>
      <Route path="/deals/sellers/:host/:name/item">{aboutSeller(ItemScreen)}</Route>
      <Route path="/deals/sellers/:host/:name/anchors">{aboutSeller(AnchorsScreen)}</Route>
      <Route component={NotFound} />
    </Switch>
  );
}
