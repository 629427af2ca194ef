import { Route, Switch } from 'wouter';
import { NotFound } from '../shell/NotFound.tsx';
import { AllowanceScreen } from './AllowanceScreen.tsx';
import { ContractScreen } from './ContractScreen.tsx';
import { ContractsScreen } from './ContractsScreen.tsx';
import { MyDealsScreen } from './MyDeals.tsx';
import { NewDealScreen } from './NewDealScreen.tsx';
import { OneDeal } from './OneDeal.tsx';
import '../market/market.css';

export default function DealScreens({ path }: { path: string }) {
  return (
    <Switch location={path}>
      <Route path="/deals/new" component={NewDealScreen} />
      <Route path="/deals/mine" component={MyDealsScreen} />
      <Route path="/deals/allowance" component={AllowanceScreen} />
      <Route path="/deals/contracts" component={ContractsScreen} />
      <Route path="/deals/contracts/:id">{({ id }) => <ContractScreen key={id} id={id} />}</Route>
      <Route path="/deals/:id/:action?">{({ id, action }) => <OneDeal key={path} id={id} action={action} />}</Route>
      <Route component={NotFound} />
    </Switch>
  );
}
