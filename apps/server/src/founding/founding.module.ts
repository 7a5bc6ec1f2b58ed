import { Module } from '@nestjs/common';
import { CampaignsModule } from '../campaigns/campaigns.module.js';
import { LinksModule } from '../links/links.module.js';
import { CampaignsController } from './campaigns.controller.js';
import { Founder } from './founder.service.js';

@Module({
  imports: [CampaignsModule, LinksModule],
  controllers: [CampaignsController],
  providers: [Founder],
  exports: [Founder],
})
export class FoundingModule {}
