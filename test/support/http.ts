export interface Reply {
  status: number;
  headers: Headers;
  text: string;
  /** Undefined unless the reply is JSON. */
  body: any;
}

/** Calls routes under `base` with one token. A string or bytes are sent as they are; anything else as JSON. */
export function httpClient(base: () => string, token?: string) {
  const call = async (method: string, path: string, body?: unknown): Promise<Reply> => {
    const raw = typeof body === 'string' || ArrayBuffer.isView(body);
    const reply = await fetch(base() + path, {
      method,
      headers: {
        ...(token !== undefined && { authorization: `Bearer ${token}` }),
        ...(!raw && body !== undefined && { 'content-type': 'application/json' }),
      },
      body: raw ? (body as any) : JSON.stringify(body),
    });
    const text = await reply.text();
    const isJson = reply.headers.get('content-type')?.startsWith('application/json');
    return {
      status: reply.status,
      headers: reply.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  };
  return {
    call,
    get: (path: string) => call('GET', path),
    post: (path: string, body?: unknown) => call('POST', path, body),
    put: (path: string, body?: unknown) => call('PUT', path, body),
    patch: (path: string, body?: unknown) => call('PATCH', path, body),
    delete: (path: string) => call('DELETE', path),
  };
}

/** The body of a reply that has to succeed. */
export async function ok(pending: Promise<Reply>): Promise<any> {
  const { status, text, body } = await pending;
  if (status >= 300) throw new Error(`Expected success, not ${status}: ${text}`);
  return body ?? text;
}
