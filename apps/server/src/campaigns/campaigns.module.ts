import { Module } from '@nestjs/common';
import { Campaigns } from './campaigns.service.js';

@Module({ providers: [Campaigns], exports: [Campaigns] })
export class CampaignsModule {}
