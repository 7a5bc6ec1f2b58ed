import { expectedOf, proposedOf, withExpectation } from './append.js';
import { MAX_APPEND_BYTES, type AppendRequest, type Verdict } from './log.js';
import type { DatabaseNode } from './node.js';
import { Any, BatchAppendResp, Empty, identifierOf, shared, Status, streamOf } from './wire.js';

/** Streams/BatchAppend: one long call for all of a client's appends, matched to replies by correlation id. */
export function serveBatchAppend(node: DatabaseNode, call: any) {
  const unfinished = new Map<string, AppendRequest>();
  node.track(call, { kind: 'batch-append', fail: (error) => call.emit('error', error) });
  call.on('end', () => call.end());
  call.on('data', (message: any) => {
    const correlation = message.getCorrelationId();
    const options = message.getOptions();
    const request: AppendRequest = options
      ? { stream: streamOf(options), expected: expectedOf(options, options.getStreamPosition()), events: [] }
      : unfinished.get(correlation.getString())!;
    request.events.push(...message.getProposedMessagesList().map(proposedOf));
    unfinished.set(correlation.getString(), request);
    if (!message.getIsFinal()) return;
    unfinished.delete(correlation.getString());
    node.append(request, (verdict) => {
      const reply = new BatchAppendResp().setCorrelationId(correlation);
      reply.setStreamIdentifier(identifierOf(request.stream));
      if (verdict.kind === 'success') reply.setSuccess(successOf(verdict));
      else reply.setError(statusOf(request, verdict));
      if (call.writable) call.write(reply);
    });
  });
}

function successOf({ revision, position }: { revision: number; position: number }) {
  const at = String(position);
  const success = new BatchAppendResp.Success().setPosition(
    new shared.AllStreamPosition().setCommitPosition(at).setPreparePosition(at),
  );
  return revision < 0 ? success.setNoStream(new Empty()) : success.setCurrentRevision(String(revision));
}

function statusOf({ stream, expected }: AppendRequest, verdict: Verdict) {
  switch (verdict.kind) {
    case 'conflict': {
      const conflict = withExpectation(new shared.WrongExpectedVersion(), expected, new Empty());
      if (typeof expected === 'number') conflict.setExpectedStreamPosition(String(expected));
      if (verdict.head < 0) conflict.setCurrentNoStream(new Empty());
      else conflict.setCurrentStreamRevision(String(verdict.head));
      return status(6, 'WrongExpectedVersion', conflict);
    }
    case 'too-large': {
      const details = new shared.MaximumAppendSizeExceeded().setMaxappendsize(MAX_APPEND_BYTES);
      return status(3, 'MaximumAppendSizeExceeded', details);
    }
    case 'deleted':
      return status(5, 'StreamDeleted', new shared.StreamDeleted().setStreamIdentifier(identifierOf(stream)));
    case 'bad-request':
      return status(3, 'BadRequest', new shared.BadRequest());
    case 'timeout':
      return status(4, 'Timeout', new shared.Timeout());
    case 'denied':
      return status(7, 'AccessDenied', new shared.AccessDenied());
    default:
      return status(13, 'Server Is Not Ready', new Empty(), 'google.protobuf.Empty');
  }
}

function status(code: number, message: string, details: any, typeName = `event_store.client.${message}`) {
  const packed = new Any();
  packed.pack(details.serializeBinary(), typeName);
  return new Status().setCode(code).setMessage(message).setDetails(packed);
}
