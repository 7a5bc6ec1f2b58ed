import { fileURLToPath } from 'node:url';
import { NotFoundException } from '@nestjs/common';
import express, { Router } from 'express';

// This file runs from dist/apps/server/src/hosting.
const root = fileURLToPath(new URL('../../../../web', import.meta.url));

const PAGES = ['/', '/admin', '/desk/*rest', '/play/*rest', '/screen/*rest', '/join/*rest'];

export function webApp(): Router {
  return (
    Router()
      .get(PAGES, (_, response) => response.sendFile('index.html', { root }))
      // Vite puts a hash of its content in each asset's name.
      .use('/assets', express.static(`${root}/assets`, { immutable: true, maxAge: '1y', redirect: false }))
      .use(express.static(root, { index: false, redirect: false }))
      // Nest answers for unknown routes only under /api.
      .use((request, _, next) =>
        next(/^\/api(\/|$)/i.test(request.path) ? undefined : new NotFoundException()),
      )
  );
}
