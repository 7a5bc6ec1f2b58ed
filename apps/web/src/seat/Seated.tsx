import { connect, type Connection, type Status } from '@spellstream/client';
import {
  PAGE_OF_ROLE,
  Refusal,
  type Catalogue,
  type Draft,
  type SeatInfo,
  type View,
} from '@spellstream/protocol';
import { useEffect, useState, type ReactNode } from 'react';
import { DicePrompt } from '../dice/DicePrompt.js';
import { sendWithRealDice, type DiceQuestion } from '../dice/real-dice.js';
import '../styles/table.css';
import { DialogHost } from '../ui/Dialog.js';
import { Notice } from '../ui/Notice.js';
import { useLoaded, useObservable, useTitle } from '../ui/hooks.js';
import { OutboxBar } from './OutboxBar.js';
import { forgetSeat, pathTo, rememberSeat } from './remembered.js';
import type { Route } from './route.js';
import { keep, recall, storage } from './storage.js';
import { TableContext, type Table } from './table.js';

const ASLEEP_AFTER = 10_000;

/** Connects, and shows its children once there is a table to show. */
export function Seated({ route, children }: { route: Route; children: ReactNode }) {
  const { page, campaign, token } = route;
  const [connection] = useState(() => connectionFor(route));
  const status = useObservable(connection.status$) ?? 'connecting';
  const view = useObservable(connection.view$);
  // Asked again on each reconnection, since the server may be a newer one.
  const { value: known } = useLoaded(
    status === 'live' && (() => Promise.all([connection.api.seat(), connection.api.catalogue()])),
    [status],
  );
  const [seat, catalogue] = known ?? [];
  useTitle(seat && `${seat.name} · ${seat.campaign.name}`);

  useEffect(() => {
    if (status === 'revoked') return forgetSeat(token);
    if (!seat) return;
    const here = { page: PAGE_OF_ROLE[seat.role], campaign, token };
    rememberSeat({ ...here, title: seat.campaign.name, seat: seat.id, name: seat.name });
    if (here.page !== page) location.replace(pathTo(here));
  }, [seat, status, page, campaign, token]);

  if (status === 'revoked') {
    return (
      <Notice title="This link no longer works">
        {page === 'desk'
          ? 'A new GM link can be made on the admin page.'
          : 'It was revoked or replaced. Ask the GM for a new one.'}
      </Notice>
    );
  }
  if (view && seat && catalogue && PAGE_OF_ROLE[seat.role] === page)
    return <AtTable {...{ connection, seat, catalogue, view, status }}>{children}</AtTable>;
  if (status === 'offline')
    return (
      <Notice title="The table is out of reach">Check that you are on the GM’s Wi-Fi. Still trying…</Notice>
    );
  if (status === 'store-down')
    return <Notice title="The server cannot reach its store">The campaign opens as soon as it can.</Notice>;
  return <Notice title="Lighting the candles…" waiting />;
}

let opened: Connection | undefined;

/** One for the life of the page, however often React starts the component. */
function connectionFor({ campaign, token }: Route): Connection {
  if (opened) return opened;
  const connection = (opened = connect({ url: location.origin, campaign, token, storage }));
  let hiddenAt = Infinity;
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > ASLEEP_AFTER) connection.reconnect();
  });
  addEventListener('online', () => connection.reconnect());
  return connection;
}

interface AtTableProps {
  connection: Connection;
  seat: SeatInfo;
  catalogue: Catalogue;
  view: View;
  status: Status;
  children: ReactNode;
}

function AtTable({ children, ...known }: AtTableProps) {
  const { connection, seat, view, status } = known;
  const [wantsRealDice, setWantsRealDice] = useState(() => recall(`real-dice.${seat.role}`, false));
  const [question, setQuestion] = useState<DiceQuestion>();
  const mayType = seat.role === 'gm' || view.house.playersTypeDice !== false;

  const send = (draft: Draft) =>
    mayType && wantsRealDice
      ? sendWithRealDice(draft, (next) => connection.send(next), setQuestion)
      : connection.send(draft);

  async function submit(draft: Draft): Promise<boolean> {
    const sent = send(draft);
    // No answer will come soon. The outbox shows it as pending, and tells how it ends.
    if (status !== 'live') return true;
    const answer = await sent;
    if (answer && 'error' in answer) throw new Refusal(answer.error.code, answer.error.message);
    return answer !== undefined;
  }

  function setRealDice(on: boolean): void {
    keep(`real-dice.${seat.role}`, on);
    setWantsRealDice(on);
  }

  const realDice = mayType ? { on: wantsRealDice, set: setRealDice } : null;
  const table: Table = { ...known, api: connection.api, send, submit, realDice };
  return (
    <TableContext value={table}>
      <DialogHost>{children}</DialogHost>
      {question && <DicePrompt key={question.turn} question={question} />}
      {seat.role !== 'screen' && <OutboxBar />}
    </TableContext>
  );
}
