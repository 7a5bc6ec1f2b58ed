import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { CommandsModule } from '../commands/commands.module.js';
import { LinksModule } from '../links/links.module.js';
import { LiveController } from './live.controller.js';
import { TableGateway } from './table.gateway.js';
import { Tables } from './tables.service.js';

@Module({
  imports: [AccessModule, CommandsModule, LinksModule],
  controllers: [LiveController],
  providers: [TableGateway, Tables],
})
export class LiveModule {}
