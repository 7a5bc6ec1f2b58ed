import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { CampaignsModule } from '../campaigns/campaigns.module.js';
import { AccessGuard } from './access.guard.js';
import { Doorkeeper } from './doorkeeper.js';
import { Throttle } from './throttle.js';

@Module({
  imports: [CampaignsModule],
  providers: [Doorkeeper, Throttle, { provide: APP_GUARD, useClass: AccessGuard }],
  exports: [Doorkeeper, Throttle],
})
export class AccessModule {}
