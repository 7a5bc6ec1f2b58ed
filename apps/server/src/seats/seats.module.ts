import { Module } from '@nestjs/common';
import { LinksModule } from '../links/links.module.js';
import { FlagsController } from './flags.controller.js';
import { JoiningController } from './joining.controller.js';
import { SeatsController } from './seats.controller.js';

@Module({ imports: [LinksModule], controllers: [SeatsController, JoiningController, FlagsController] })
export class SeatsModule {}
