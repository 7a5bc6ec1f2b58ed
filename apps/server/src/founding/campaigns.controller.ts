import { Body, Controller, Get, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Rulebook } from '@spellstream/rules';
import { Access, Admitted } from '../access/access.guard.js';
import type { Holder } from '../access/doorkeeper.js';
import { Pass } from '../access/pass.js';
import { Campaigns } from '../campaigns/campaigns.service.js';
import { randomSecret } from '../campaigns/secrets.js';
import { fact } from '../log/records.js';
import { demoCampaign } from './demo.js';
import { Founder } from './founder.service.js';
import { CampaignChangeDto, NewCampaignDto } from './founding.dto.js';

@ApiTags('Campaigns')
@Controller('campaigns')
export class CampaignsController {
  constructor(
    private readonly campaigns: Campaigns,
    private readonly founder: Founder,
    private readonly rulebook: Rulebook,
  ) {}

  @Get()
  @Access(['admin'], 'List the campaigns, oldest first')
  async list() {
    return { campaigns: await this.campaigns.list() };
  }

  @Post()
  @Access(['admin'], 'Make a campaign, with the GM’s and the screen’s links')
  create(@Body() { name }: NewCampaignDto) {
    return this.founder.found({ name, secret: randomSecret(), records: [] });
  }

  @Post('demo')
  @Access(['admin'], 'Make a campaign with a ready caster of each ruleset')
  demo() {
    return this.founder.found(demoCampaign(this.rulebook));
  }

  @Patch(':campaign')
  @Access(['admin', 'gm'], 'Rename, archive or unarchive a campaign')
  async change(@Admitted() pass: Pass<Holder>, @Body() change: CampaignChangeDto) {
    await pass.write(() => ({ records: [fact({ type: 'CampaignUpdated', ...change })], answer: undefined }));
    return pass.live.campaign.summary;
  }
}
