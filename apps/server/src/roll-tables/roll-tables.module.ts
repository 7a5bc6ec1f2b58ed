import { Module } from '@nestjs/common';
import { RollTablesController } from './roll-tables.controller.js';

@Module({ controllers: [RollTablesController] })
export class RollTablesModule {}
