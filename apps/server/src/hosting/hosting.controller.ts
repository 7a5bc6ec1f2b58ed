import { Controller, Get, Header } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Registry } from 'prom-client';
import { Access } from '../access/access.guard.js';
import { Metrics } from '../platform/metrics.js';
import { Readiness } from '../platform/readiness.js';

@ApiTags('Hosting')
@Controller()
export class HostingController {
  constructor(
    private readonly readiness: Readiness,
    private readonly metrics: Metrics,
  ) {
    metrics.gauge('store_up', '1 while the store takes writes', () => Number(readiness.storeIsUp));
  }

  @Get('health')
  @Access('anyone', 'Answer 200 when ready for commands, and 503 when not')
  health() {
    this.readiness.check();
    return { status: 'ready' };
  }

  @Get('metrics')
  @Access(['admin'], 'Get metrics in Prometheus’s text format')
  @Header('Content-Type', Registry.PROMETHEUS_CONTENT_TYPE)
  scrape() {
    return this.metrics.registry.metrics();
  }
}
