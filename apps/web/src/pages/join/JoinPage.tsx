import { campaignApi } from '@spellstream/client';
import { useEffect, useState } from 'react';
import { pathTo, rememberedSeats } from '../../seat/remembered.js';
import type { Route } from '../../seat/route.js';
import { Lobby } from '../../ui/Lobby.js';
import { Notice, Problem } from '../../ui/Notice.js';
import { useTask, useTitle } from '../../ui/hooks.js';
import { usePoll } from '../../ui/use-poll.js';

const sitDown = (campaign: string, token: string): void =>
  location.replace(pathTo({ page: 'play', campaign, token }));

export default function JoinPage({ campaign, token }: Route) {
  const [claim, setClaim] = useState<{ token: string; caster: string }>();
  useTitle('Join');
  return claim ? (
    <Waiting campaign={campaign} {...claim} back={() => setClaim(undefined)} />
  ) : (
    <Offer campaign={campaign} token={token} onClaim={setClaim} />
  );
}

function Offer({
  campaign,
  token,
  onClaim,
}: {
  campaign: string;
  token: string;
  onClaim: (claim: { token: string; caster: string }) => void;
}) {
  const api = campaignApi({ url: location.origin, campaign, token });
  const { value: offer, error, refused } = usePoll(api.joinOffer, 3000);
  const [name, setName] = useState('');
  const task = useTask();
  const mine = rememberedSeats().filter((seat) => seat.campaign === campaign && seat.page === 'play');

  if (refused)
    return <Notice title="Joining is closed">Ask the GM to open it, then scan the new code.</Notice>;
  if (!offer) return <Notice title={error ?? 'Finding the table…'} waiting />;

  const pick = (caster: { id: string; name: string }) =>
    task.run(async () => {
      const joined = await api.join(caster.id, name.trim() || undefined);
      if (joined.waiting) onClaim({ token: joined.token, caster: caster.name });
      else sitDown(campaign, joined.token);
    });

  return (
    <Lobby title={offer.campaign} lead="Pick your caster, and you are in.">
      {mine.map((seat) => (
        <a key={seat.token} className="button primary" href={pathTo(seat)}>
          Back to my seat: {seat.name}
        </a>
      ))}
      <label className="field">
        <span>Your name (optional)</span>
        <input
          value={name}
          maxLength={100}
          autoComplete="given-name"
          onChange={({ target }) => setName(target.value)}
        />
      </label>
      <Problem>{task.error ?? error}</Problem>
      {offer.casters.length === 0 && (
        <p className="empty">The GM has not added any casters yet. They will appear here.</p>
      )}
      <ul className="choices">
        {offer.casters.map((caster) => (
          <li key={caster.id}>
            <button className="choice" disabled={task.busy} onClick={() => pick(caster)}>
              <strong>{caster.name}</strong>{' '}
              <span className={caster.taken ? 'hint' : 'free'}>
                {caster.taken ? 'Taken: tap to ask the GM' : 'Free'}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Lobby>
  );
}

function Waiting({
  campaign,
  token,
  caster,
  back,
}: {
  campaign: string;
  token: string;
  caster: string;
  back: () => void;
}) {
  const { value, refused } = usePoll(campaignApi({ url: location.origin, campaign, token }).claim, 1000);
  useEffect(() => {
    if (value?.waiting === false) sitDown(campaign, token);
  }, [value, campaign, token]);
  return (
    <Lobby
      title={refused ? 'The GM did not let you in' : 'Waiting for the GM'}
      lead={
        refused
          ? `${caster} stays with their player.`
          : `${caster} already has a player. One tap on the GM’s desk lets you in.`
      }
    >
      <button onClick={back}>Pick another caster</button>
    </Lobby>
  );
}
