import { MAX_APPEND_BYTES, type AppendRequest, type Expected, type Proposed, type Verdict } from './log.js';
import type { DatabaseNode } from './node.js';
import { AppendResp, deleted, denied, grpcError, notReady, shared, streamOf } from './wire.js';

export function proposedOf(message: any): Proposed {
  return {
    id: message.getId().getString().toLowerCase(),
    type: message.getMetadataMap().get('type'),
    contentType: message.getMetadataMap().get('content-type'),
    data: message.getData_asU8(),
    metadata: message.getCustomMetadata_asU8(),
  };
}

export function expectedOf(options: any, revision: string): Expected {
  if (options.hasNoStream()) return 'no_stream';
  if (options.hasAny()) return 'any';
  return options.hasStreamExists() ? 'stream_exists' : Number(revision);
}

/** Fills in either protocol's account of a conflict, but for the two revisions, whose names differ. */
export function withExpectation(conflict: any, expected: Expected, empty: unknown) {
  if (expected === 'no_stream') conflict.setExpectedNoStream(empty);
  if (expected === 'any') conflict.setExpectedAny(empty);
  if (expected === 'stream_exists') conflict.setExpectedStreamExists(empty);
  return conflict;
}

/** Streams/Append: one call for each append, which is complete when the client stops sending. */
export function serveAppend(
  node: DatabaseNode,
  call: any,
  respond: (error: unknown, reply?: unknown) => void,
) {
  let request: AppendRequest | undefined;
  node.track(call, { kind: 'append', fail: respond });
  call.on('data', (message: any) => {
    const options = message.getOptions();
    if (!options) return request!.events.push(proposedOf(message.getProposedMessage()));
    request = { stream: streamOf(options), expected: expectedOf(options, options.getRevision()), events: [] };
  });
  const finish = () => {
    if (call.cancelled || !request) return;
    node.append(request, (verdict) => respond(errorFor(request!, verdict), replyFor(request!, verdict)));
  };
  // A lost connection also gives `end`, just ahead of `cancelled`, and half an append must not be written.
  call.on('end', () => setImmediate(finish));
}

function replyFor({ expected }: AppendRequest, verdict: Verdict) {
  if (verdict.kind === 'success') {
    const at = String(verdict.position);
    const success = new AppendResp.Success().setPosition(
      new AppendResp.Position().setCommitPosition(at).setPreparePosition(at),
    );
    if (verdict.revision < 0) success.setNoStream(new shared.Empty());
    else success.setCurrentRevision(String(verdict.revision));
    return new AppendResp().setSuccess(success);
  }
  if (verdict.kind !== 'conflict') return undefined;
  const conflict = withExpectation(new AppendResp.WrongExpectedVersion(), expected, new shared.Empty());
  if (typeof expected === 'number') conflict.setExpectedRevision(String(expected));
  if (verdict.head < 0) conflict.setCurrentNoStream(new shared.Empty());
  else conflict.setCurrentRevision(String(verdict.head));
  return new AppendResp().setWrongExpectedVersion(conflict);
}

function errorFor({ stream }: AppendRequest, { kind }: Verdict) {
  switch (kind) {
    case 'too-large':
      return grpcError(3, 'Maximum Append Size Exceeded', {
        exception: 'maximum-append-size-exceeded',
        'maximum-append-size': String(MAX_APPEND_BYTES),
      });
    case 'bad-request':
      return grpcError(2, 'Exception was thrown by handler.');
    case 'timeout':
      return grpcError(10, 'Operation timed out: Commit phase timeout.');
    case 'deleted':
      return deleted(stream);
    case 'not-ready':
      return notReady();
    case 'denied':
      return denied();
    default:
      return null;
  }
}
