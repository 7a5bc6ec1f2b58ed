import { Module } from '@nestjs/common';
import { FoundingModule } from '../founding/founding.module.js';
import { TransferController } from './transfer.controller.js';

@Module({ imports: [FoundingModule], controllers: [TransferController] })
export class TransferModule {}
